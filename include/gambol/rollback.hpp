#pragma once

// Networked play: a server, client-side prediction with rollback, and lag compensation. You send the packets.
// The manual is docs/rollback.md, and these lines are from examples/netplay/main.cpp:
//
//     if (const std::optional<Tick> tick = client.take_state(struct_ref(state))) {
//         ServerEvents<Event> events;
//         predictor->correct(*tick, state, client.events(events), step, notices);
//     }
//     while (predictor && client.is_due(predictor->tick() + 1)) {
//         client.submit(predictor->tick() + 1, struct_ref(command));
//         predictor->advance(command, step, notices);
//     }

#include <gambol/character.hpp>
#include <gambol/rollback/client.hpp>
#include <gambol/rollback/codec.hpp>
#include <gambol/rollback/input_queue.hpp>
#include <gambol/rollback/link.hpp>
#include <gambol/rollback/notices.hpp>
#include <gambol/rollback/physics.hpp>
#include <gambol/rollback/predictor.hpp>
#include <gambol/rollback/protocol.hpp>
#include <gambol/rollback/server.hpp>
#include <gambol/rollback/smoothing.hpp>
#include <gambol/rollback/stable_world.hpp>
#include <gambol/rollback/tick.hpp>
#include <gambol/rollback/view.hpp>
