#include "shell/window/tuning_panel.hpp"

#include <algorithm>

#include <SDL3/SDL.h>
#include <imgui.h>

#include "shell/editor/screen.hpp"
#include "shell/presets.hpp"

namespace gambol::app {
namespace {

template <class Number>
bool drag(const char* label, ImGuiDataType type, int count, const Range& range, Number* values) {
    using Limits = std::numeric_limits<Number>;
    const double margin = Limits::is_integer ? 1.0 : 0.001;
    const auto limit = [](double value) {
        return static_cast<Number>(std::clamp(value, Limits::is_signed ? -1e9 : 0.0, 1e9));
    };
    const Number min = limit(range.min + (range.excludes_min ? margin : 0.0));
    const Number max = limit(range.max - (range.excludes_max ? margin : 0.0));
    const float speed = Limits::is_integer ? 0.1f : std::max(std::abs(static_cast<float>(*values)) * 0.005f, 0.002f);
    return ImGui::DragScalarN(label, type, values, count, speed, &min, &max, Limits::is_integer ? nullptr : "%.4g",
                              ImGuiSliderFlags_AlwaysClamp | ImGuiSliderFlags_NoRoundToFormat);
}

bool edit_choice(const char* label, const ChoiceRef& choice) {
    const std::uint8_t before = *choice.index;
    if (ImGui::BeginCombo(label, std::string(choice.names[before]).c_str())) {
        for (std::size_t index = 0; index < choice.names.size(); ++index) {
            if (ImGui::Selectable(std::string(choice.names[index]).c_str(), index == before)) {
                *choice.index = static_cast<std::uint8_t>(index);
            }
        }
        ImGui::EndCombo();
    }
    return *choice.index != before;
}

bool edit_flags(const char* label, const FlagsRef& flags) {
    const std::uint64_t before = *flags.bits;
    if (ImGui::TreeNode(label)) {
        for (std::size_t bit = 0; bit < flags.names.size(); ++bit) {
            if (bool set = ((before >> bit) & 1U) != 0; ImGui::Checkbox(std::string(flags.names[bit]).c_str(), &set)) {
                *flags.bits ^= std::uint64_t{1} << bit;
            }
        }
        ImGui::TreePop();
    }
    return *flags.bits != before;
}

bool edit_rotation(const char* label, Quat& rotation) {
    Vec3 angles = to_euler(rotation) * degrees(1.0f) + Vec3{};  // Adding zero turns -0 into 0.
    const bool changed = ImGui::DragFloat3(label, &angles.x, 0.5f, 0.0f, 0.0f, "%.1f°");
    rotation = changed ? from_euler(angles * radians(1.0f)) : rotation;
    return changed;
}

bool edit_text(const char* label, std::string& text) {
    std::string buffer = text + std::string(256, '\0');
    const bool changed = ImGui::InputText(label, buffer.data(), buffer.size());
    text = buffer.substr(0, buffer.find('\0'));
    return changed;
}

bool edit(const FieldInfo& info, const ValueRef& value);

bool edit_fields(const StructRef& object, std::string_view search = {}) {
    bool changed = false;
    for_each_field(object, [&](const FieldInfo& info, const ValueRef& value) {
        if (info.name.find(search) != std::string_view::npos) {
            changed = edit(info, value) || changed;
        }
    });
    return changed;
}

bool edit_sequence(const FieldInfo& info, const std::string& label, const SequenceRef& sequence) {
    const std::size_t before = sequence.size(sequence.sequence);
    std::size_t count = before;
    bool changed = false;
    if (sequence.kind == SequenceRef::Kind::optional) {
        bool given = before != 0;
        ImGui::Checkbox(((given ? "##" : "") + label + "###given").c_str(), &given);
        count = given ? 1 : 0;
        for_each_item(sequence, info, [&](const FieldInfo&, const ValueRef& item) {
            ImGui::SameLine();
            ImGui::SetNextItemWidth(ImGui::CalcItemWidth() - ImGui::GetFrameHeight() - ImGui::GetStyle().ItemSpacing.x);
            changed = edit(info, item);
        });
    } else if (ImGui::TreeNode(label.c_str())) {
        int index = 0;
        for_each_item(sequence, info, [&](const FieldInfo&, const ValueRef& item) {
            changed = edit({std::to_string(index++), {}, info.range}, item) || changed;
        });
        if (sequence.kind == SequenceRef::Kind::list) {
            count += ImGui::SmallButton("Add") && count < sequence.capacity ? 1 : 0;
            ImGui::SameLine();
            count -= ImGui::SmallButton("Remove last") && count > 0 ? 1 : 0;
        }
        ImGui::TreePop();
    }
    if (count == before) {
        return changed;
    }
    sequence.resize(sequence.sequence, count);
    // A new number starts at 0, which its range may not allow.
    for_each_item(sequence, info, [&](const FieldInfo&, const ValueRef& item) {
        if (float* const* number = std::get_if<float*>(&item); number != nullptr && **number <= info.range.min) {
            **number = static_cast<float>(std::min(info.range.min + 1.0, 0.5 * (info.range.min + info.range.max)));
        }
    });
    return true;
}

/// True if the value changed.
bool edit(const FieldInfo& info, const ValueRef& value) {
    const std::string text = std::string(info.name) + (info.unit.empty() ? "" : " (" + std::string(info.unit) + ")");
    const char* label = text.c_str();
    const Range& range = info.range;
    ImGui::PushID(label);
    const bool changed = std::visit(
        Overloaded{[&](bool* flag) { return ImGui::Checkbox(label, flag); },
                   [&](std::int32_t* number) { return drag(label, ImGuiDataType_S32, 1, range, number); },
                   [&](std::uint32_t* number) { return ImGui::InputScalar(label, ImGuiDataType_U32, number); },
                   [&](std::uint64_t* number) { return ImGui::InputScalar(label, ImGuiDataType_U64, number); },
                   [&](BodyId* body) { return ImGui::InputScalar(label, ImGuiDataType_U64, &body->value); },
                   [&](float* number) { return drag(label, ImGuiDataType_Float, 1, range, number); },
                   [&](double* number) { return drag(label, ImGuiDataType_Double, 1, range, number); },
                   [&](Vec2* vector) { return drag(label, ImGuiDataType_Float, 2, range, &vector->x); },
                   [&](Vec3* vector) { return drag(label, ImGuiDataType_Float, 3, range, &vector->x); },
                   [&](Position* point) { return drag(label, ImGuiDataType_Double, 3, range, &point->x); },
                   [&](Quat* rotation) { return edit_rotation(label, *rotation); },
                   [&](std::string* words) { return edit_text(label, *words); },
                   [&](const ChoiceRef& choice) { return edit_choice(label, choice); },
                   [&](const FlagsRef& flags) { return edit_flags(label, flags); },
                   [&](const SequenceRef& sequence) { return edit_sequence(info, text, sequence); },
                   [&](const StructRef& object) {
                       if (!ImGui::TreeNode(label)) {
                           return false;
                       }
                       const bool inside = edit_fields(object);
                       ImGui::TreePop();
                       return inside;
                   }},
        value);
    if (!info.meaning.empty() && ImGui::IsItemHovered() && !ImGui::IsItemActive()) {
        ImGui::BeginTooltip();
        ImGui::PushTextWrapPos(ImGui::GetFontSize() * 22.0f);
        ImGui::TextUnformatted(info.meaning.data(), info.meaning.data() + info.meaning.size());
        ImGui::PopTextWrapPos();
        ImGui::EndTooltip();
    }
    ImGui::PopID();
    return changed;
}

/// Begins the panel's window: fixed in the place that an editor keeps for it, or else free to be moved.
bool begin_window(Session& session, float scale) {
    const ImVec2 pixels = ImGui::GetIO().DisplaySize;
    if (!session.editing()) {
        ImGui::SetNextWindowPos({pixels.x - 10.0f, 10.0f}, ImGuiCond_Appearing, {1.0f, 0.0f});
        ImGui::SetNextWindowSize({420.0f * scale, pixels.y - 20.0f}, ImGuiCond_Appearing);
        return ImGui::Begin("Tuning (F1)", &session.tuning, ImGuiWindowFlags_NoCollapse);
    }
    const bool has_preview = session.game()->focus() != Focus::editor;
    const Rect place = editor_screen(Vec2{pixels.x, pixels.y} / scale, has_preview).panel;
    ImGui::SetNextWindowPos({place.corner.x * scale, place.corner.y * scale});
    ImGui::SetNextWindowSize({place.size.x * scale, place.size.y * scale});
    return ImGui::Begin("Editor", nullptr,
                        ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoResize);
}

}  // namespace

TuningPanel::TuningPanel() {
    static constexpr std::pair<ImGuiKey, SDL_Scancode> keys[] = {{ImGuiKey_Tab, SDL_SCANCODE_TAB},
                                                                 {ImGuiKey_LeftArrow, SDL_SCANCODE_LEFT},
                                                                 {ImGuiKey_RightArrow, SDL_SCANCODE_RIGHT},
                                                                 {ImGuiKey_Home, SDL_SCANCODE_HOME},
                                                                 {ImGuiKey_End, SDL_SCANCODE_END},
                                                                 {ImGuiKey_Delete, SDL_SCANCODE_DELETE},
                                                                 {ImGuiKey_Enter, SDL_SCANCODE_RETURN},
                                                                 {ImGuiKey_Escape, SDL_SCANCODE_ESCAPE},
                                                                 {ImGuiKey_Backspace, SDL_SCANCODE_BACKSPACE},
                                                                 {ImGuiKey_A, SDL_SCANCODE_A},
                                                                 {ImGuiKey_KeyPadEnter, SDL_SCANCODE_KP_ENTER}};
    ImGuiIO& io = ImGui::GetIO();
    for (const auto& [key, scancode] : keys) {
        io.KeyMap[key] = scancode;
    }
    io.ConfigDragClickToInputText = true;
    ImGuiStyle& style = ImGui::GetStyle();
    style.WindowRounding = 8.0f;
    style.FrameRounding = 4.0f;
    style.WindowBorderSize = 0.0f;
    style.Colors[ImGuiCol_WindowBg] = {palette::ink.r, palette::ink.g, palette::ink.b, 0.94f};
}

bool TuningPanel::typing() { return ImGui::GetIO().WantTextInput; }

bool TuningPanel::handle(const SDL_Event& event, float pixel_density) {
    ImGuiIO& io = ImGui::GetIO();
    const auto set = [this](bool& held, bool down) {
        if (down) {
            held = true;
            std::erase(releases_, &held);
        } else {
            releases_.push_back(&held);
        }
    };
    switch (event.type) {
        case SDL_EVENT_MOUSE_MOTION:
            io.MousePos = {event.motion.x * pixel_density, event.motion.y * pixel_density};
            return false;
        case SDL_EVENT_MOUSE_WHEEL: io.MouseWheel += event.wheel.y; return io.WantCaptureMouse;
        case SDL_EVENT_TEXT_INPUT: io.AddInputCharactersUTF8(event.text.text); return true;
        case SDL_EVENT_MOUSE_BUTTON_DOWN:
        case SDL_EVENT_MOUSE_BUTTON_UP:
            if (event.button.button == SDL_BUTTON_LEFT) {
                set(io.MouseDown[0], event.button.down);
            }
            return event.button.down && io.WantCaptureMouse;
        case SDL_EVENT_KEY_DOWN:
        case SDL_EVENT_KEY_UP:
            set(io.KeysDown[event.key.scancode], event.key.down);
            io.KeyCtrl = (event.key.mod & SDL_KMOD_CTRL) != 0;
            io.KeyShift = (event.key.mod & SDL_KMOD_SHIFT) != 0;
            return event.key.down && typing();
        default: return false;
    }
}

void TuningPanel::list_presets(Session& session) {
    const std::string folder = preset_folder(session.entry().name);
    ImGui::InputText(
        "##name", preset_name_.data(), preset_name_.size(), ImGuiInputTextFlags_CallbackCharFilter,
        [](ImGuiInputTextCallbackData* data) { return data->EventChar == '/' || data->EventChar == '\\' ? 1 : 0; });
    ImGui::SameLine();
    if (ImGui::Button("Save preset") && preset_name_[0] != '\0') {
        const std::string path = folder + "/" + preset_name_.data() + ".toml";
        const Result<void> saved = io::write_file(path, preset_text(*session.game()));
        session.notify(saved ? "Saved " + path : saved.error().message);
    }
    ImGui::SameLine();
    ImGui::SetNextItemWidth(-1.0f);
    if (ImGui::BeginCombo("##load", "Load")) {
        for (const std::string& path : io::list_files(folder, ".toml")) {
            if (ImGui::Selectable(io::stem_of(path).c_str())) {
                session.follow_preset(path);
            }
        }
        ImGui::EndCombo();
    }
}

void TuningPanel::list(Session& session, int width, int height, float dt) {
    ImGuiIO& io = ImGui::GetIO();
    const float pixels_per_unit = static_cast<float>(height) / hud_height;
    const float scale = session.editing() ? pixels_per_unit : std::max(pixels_per_unit, 1.0f);
    io.DisplaySize = {static_cast<float>(width), static_cast<float>(height)};
    io.DeltaTime = std::clamp(dt, 1e-4f, 0.05f);
    io.FontGlobalScale = scale;
    ImGui::NewFrame();

    Game& game = *session.game();
    const bool shown = begin_window(session, scale);
    if (const std::optional<Watched> selection = session.inspected(); shown && selection) {
        ImGui::PushItemWidth(0.5f * ImGui::GetWindowWidth());
        ImGui::PushID(selection->name.c_str());
        ImGui::InputTextWithHint("##search", "Search", search_.data(), search_.size());
        edit_fields(selection->state, search_.data());
        ImGui::PopID();
        ImGui::PopItemWidth();
    } else if (shown) {
        ImGui::PushItemWidth(0.38f * ImGui::GetWindowWidth());
        list_presets(session);
        ImGui::InputTextWithHint("##search", "Search", search_.data(), search_.size());
        const std::string before = preset_text(game);
        bool changed = false;
        for (const Tunable& tunable : game.tunables()) {
            ImGui::PushID(tunable.name.c_str());
            if (ImGui::CollapsingHeader(tunable.name.c_str(), ImGuiTreeNodeFlags_DefaultOpen)) {
                changed = edit_fields(tunable.settings, search_.data()) || changed;
            }
            ImGui::PopID();
        }
        ImGui::PopItemWidth();
        if (const Result<void> valid = changed ? check_tunables(game) : Result<void>{}; changed) {
            session.tune(valid ? preset_text(game) : before);
            if (!valid) {
                session.notify(valid.error().message);
            }
        }
    }
    ImGui::End();
    for (bool* held : std::exchange(releases_, {})) {
        *held = false;
    }
}

}  // namespace gambol::app
