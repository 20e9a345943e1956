#pragma once

#include <cstdlib>

#include "audit/random_run.hpp"
#include "support/backend_test.hpp"

namespace gambol::test {

[[nodiscard]] inline bool is_soaking() { return std::getenv("GAMBOL_SOAK") != nullptr; }

/// Fills `scene` with `site`, and audits one random run after another until they have taken `steps` steps.
inline app::RunReport expect_no_faults(const app::Site& site, app::RandomRun (*run_of)(std::uint64_t seed), long steps,
                                       Scene& scene) {
    for (const ColliderDescription& collider : site.colliders) {
        scene.add({collider});
    }
    const app::Audit audit = audit_of(site);
    app::RunReport report;
    // Each back end has seeds of its own, so that together they cover more.
    const std::uint64_t first = 100'000 * static_cast<std::uint64_t>(scene.stage().backend());
    for (std::uint64_t seed = first; report.findings.poses < steps && seed < first + steps / 50; ++seed) {
        audit_run(run_of(seed), site, audit, scene.world(), report);
    }
    EXPECT_GE(report.findings.poses, steps);
    for (const std::string& fault : report.faults) {
        ADD_FAILURE() << fault;
    }
    return report;
}

}  // namespace gambol::test
