#include "shell/xr/headset.hpp"

#include <algorithm>
#include <utility>

#include "common/warn.hpp"
#include "shell/xr/controllers.hpp"
#include "shell/xr/swapchain.hpp"

namespace gambol::app {
namespace xr {
namespace {

constexpr XrViewConfigurationType stereo = XR_VIEW_CONFIGURATION_TYPE_PRIMARY_STEREO;
/// m. A local space starts at the head, so its floor is put this far below; calibration corrects the guess.
constexpr float assumed_head_height = 1.6f;

constexpr XrDuration pause_hold_time = 700'000'000;  ///< ns for which a button is held to pause.
// The pause menu hangs on a square panel, ahead of where the head was when it opened.
constexpr int panel_pixels = 1024;
constexpr float panel_side = 1.1f;      ///< m
constexpr float panel_distance = 1.3f;  ///< m
constexpr float pause_dimming = 0.45f;

/// Any member may throw `Failure`.
class Session {
public:
    explicit Session(const System& system)
        : system_(system),
          session_(create_session(system)),
          controllers_(system, session_),
          panel_(session_, {panel_pixels, panel_pixels}) {
        make_spaces();
        make_eyes();
    }

    [[nodiscard]] bool running() const { return running_; }
    [[nodiscard]] bool asks_to_pause() const { return asks_to_pause_; }

    void poll(HeadsetLink& link, Devices& devices) {
        read_events();
        const vr::PerHand<HeadsetLink::Pulse> pulses = std::exchange(link.pulses, {});
        if (running_) {
            frame_ = {XR_TYPE_FRAME_STATE};
            check("xrWaitFrame", xrWaitFrame(session_, nullptr, &*frame_));
            check("xrBeginFrame", xrBeginFrame(session_, nullptr));
        }
        const bool focused = running_ && state_ == XR_SESSION_STATE_FOCUSED;
        const bool worn = focused || (running_ && state_ == XR_SESSION_STATE_VISIBLE);
        const XrTime time = running_ ? frame_->predictedDisplayTime : 0;
        // This is reported on each frame, so that the game sees it again after a pause has released every control.
        devices.report({headset_worn, {worn ? 1.0f : 0.0f, 0.0f}});
        const bool recentered = running_ && recenter_time_ && time >= *recenter_time_;
        recenter_time_ = recentered ? std::nullopt : recenter_time_;
        devices.set(headset_recentered, recentered ? 1.0f : 0.0f);
        devices.tracked.head = worn ? locate(head_, play_space_, time) : std::nullopt;
        // Times count from the first frame, because a runtime's clock may be too large for a double to keep its
        // nanoseconds.
        first_time_ = first_time_ == 0 ? time : first_time_;
        devices.tracked.time = worn ? std::optional{static_cast<double>(time - first_time_) * 1e-9} : std::nullopt;
        last_head_ = devices.tracked.head.value_or(last_head_);
        controllers_.read(play_space_, time, focused, devices);
        watch_for_pause(devices, time);
        for (const vr::Side side : vr::both_sides) {
            if (focused && pulses[side].amplitude > 0.0f) {
                controllers_.pulse(side, pulses[side]);
            }
        }
    }

    void present(const Scene& scene, const Menu* menu, const Pose& play_space, const DisplayPainter& paint) {
        const std::optional<XrFrameState> frame = std::exchange(frame_, std::nullopt);
        if (!frame) {
            return;
        }
        std::vector<const XrCompositionLayerBaseHeader*> layers;
        std::array<XrCompositionLayerProjectionView, 2> pictures{};
        const XrCompositionLayerProjection world{
            XR_TYPE_COMPOSITION_LAYER_PROJECTION, nullptr, 0, play_space_, 2, pictures.data()};
        XrCompositionLayerQuad panel{};
        if (frame->shouldRender == XR_TRUE && !scene.views.empty() &&
            locate_eyes(frame->predictedDisplayTime, pictures)) {
            View look = scene.views.front();
            look.tint = menu != nullptr ? faded(palette::ink, pause_dimming) : look.tint;
            draw_eyes(look, play_space, paint, pictures);
            layers.push_back(reinterpret_cast<const XrCompositionLayerBaseHeader*>(&world));
        }
        if (menu == nullptr) {
            panel_pose_.reset();
        } else if (frame->shouldRender == XR_TRUE) {
            panel = draw_panel(*menu, paint);
            layers.push_back(reinterpret_cast<const XrCompositionLayerBaseHeader*>(&panel));
        }
        const XrFrameEndInfo end{XR_TYPE_FRAME_END_INFO,
                                 nullptr,
                                 frame->predictedDisplayTime,
                                 blend_mode_,
                                 static_cast<std::uint32_t>(layers.size()),
                                 layers.data()};
        check("xrEndFrame", xrEndFrame(session_, &end));
    }

private:
    /// Most controllers have no button to spare, so the pause menu opens when an upper or menu button is held.
    void watch_for_pause(const Devices& devices, XrTime time) {
        const bool held = devices.down(Control::left_hand_b) || devices.down(Control::right_hand_b) ||
                          devices.down(Control::left_hand_menu) || devices.down(Control::right_hand_menu);
        pause_time_ = held ? pause_time_.value_or(time + pause_hold_time) : std::optional<XrTime>();
        asks_to_pause_ = pause_time_ && time >= *pause_time_;
    }

    void make_spaces() {
        const auto kinds = enumerate("xrEnumerateReferenceSpaces", XR_REFERENCE_SPACE_TYPE_LOCAL,
                                     [&](auto... list) { return xrEnumerateReferenceSpaces(session_, list...); });
        const bool has_stage = std::ranges::find(kinds, XR_REFERENCE_SPACE_TYPE_STAGE) != kinds.end();
        space_kind_ = has_stage ? XR_REFERENCE_SPACE_TYPE_STAGE : XR_REFERENCE_SPACE_TYPE_LOCAL;
        XrReferenceSpaceCreateInfo info{XR_TYPE_REFERENCE_SPACE_CREATE_INFO, nullptr, XR_REFERENCE_SPACE_TYPE_VIEW,
                                        identity};
        check("xrCreateReferenceSpace", xrCreateReferenceSpace(session_, &info, &head_));
        info.referenceSpaceType = space_kind_;
        info.poseInReferenceSpace.position.y = has_stage ? 0.0f : -assumed_head_height;
        check("xrCreateReferenceSpace", xrCreateReferenceSpace(session_, &info, &play_space_));
    }

    void make_eyes() {
        const auto views =
            enumerate("xrEnumerateViewConfigurationViews", XrViewConfigurationView{XR_TYPE_VIEW_CONFIGURATION_VIEW},
                      [&](auto... list) {
                          return xrEnumerateViewConfigurationViews(system_.instance(), system_.id(), stereo, list...);
                      });
        const auto modes =
            enumerate("xrEnumerateEnvironmentBlendModes", XR_ENVIRONMENT_BLEND_MODE_OPAQUE, [&](auto... list) {
                return xrEnumerateEnvironmentBlendModes(system_.instance(), system_.id(), stereo, list...);
            });
        if (views.size() != eyes_.size() || modes.empty()) {
            throw Failure("the OpenXR runtime offers no stereo display");
        }
        blend_mode_ = modes.front();
        for (std::size_t eye = 0; eye < eyes_.size(); ++eye) {
            eyes_[eye].emplace(session_, XrExtent2Di{static_cast<std::int32_t>(views[eye].recommendedImageRectWidth),
                                                     static_cast<std::int32_t>(views[eye].recommendedImageRectHeight)});
        }
    }

    void change_state(XrSessionState state) {
        state_ = state;
        if (state == XR_SESSION_STATE_READY) {
            const XrSessionBeginInfo begin{XR_TYPE_SESSION_BEGIN_INFO, nullptr, stereo};
            check("xrBeginSession", xrBeginSession(session_, &begin));
            running_ = true;
        } else if (state == XR_SESSION_STATE_STOPPING) {
            check("xrEndSession", xrEndSession(session_));
            running_ = false;
            frame_.reset();
        } else if (state == XR_SESSION_STATE_EXITING) {
            throw Failure("the headset has left the game");
        } else if (state == XR_SESSION_STATE_LOSS_PENDING) {
            throw Failure("the headset was lost");
        }
    }

    void read_events() {
        for (XrEventDataBuffer event{XR_TYPE_EVENT_DATA_BUFFER};
             check("xrPollEvent", xrPollEvent(system_.instance(), &event)) == XR_SUCCESS;
             event = {XR_TYPE_EVENT_DATA_BUFFER}) {
            if (event.type == XR_TYPE_EVENT_DATA_SESSION_STATE_CHANGED) {
                change_state(reinterpret_cast<const XrEventDataSessionStateChanged&>(event).state);
            } else if (event.type == XR_TYPE_EVENT_DATA_REFERENCE_SPACE_CHANGE_PENDING) {
                const auto& change = reinterpret_cast<const XrEventDataReferenceSpaceChangePending&>(event);
                recenter_time_ = change.referenceSpaceType == space_kind_ ? change.changeTime : recenter_time_;
            } else if (event.type == XR_TYPE_EVENT_DATA_INSTANCE_LOSS_PENDING) {
                throw Failure("the OpenXR runtime is shutting down");
            }
        }
    }

    /// Gives each picture its pose and its field of view. It returns false if not even the headset's orientation is
    /// tracked.
    bool locate_eyes(XrTime time, std::array<XrCompositionLayerProjectionView, 2>& pictures) {
        const XrViewLocateInfo query{XR_TYPE_VIEW_LOCATE_INFO, nullptr, stereo, time, play_space_};
        XrViewState state{XR_TYPE_VIEW_STATE};
        std::array<XrView, 2> views{{{XR_TYPE_VIEW}, {XR_TYPE_VIEW}}};
        std::uint32_t count = 0;
        check("xrLocateViews", xrLocateViews(session_, &query, &state, 2, &count, views.data()));
        if ((state.viewStateFlags & XR_VIEW_STATE_ORIENTATION_VALID_BIT) == 0) {
            return false;
        }
        for (std::size_t eye = 0; eye < views.size(); ++eye) {
            // In the dark, a headset can lose positional tracking and keep its orientation. The view then turns in
            // place.
            Pose pose = to_pose(views[eye].pose);
            if ((state.viewStateFlags & XR_VIEW_STATE_POSITION_VALID_BIT) != 0) {
                eye_offsets_[eye] = unrotate(pose.rotation, pose.position - last_head_.position);
            } else {
                pose.position = last_head_.position + rotate(pose.rotation, eye_offsets_[eye]);
            }
            pictures[eye] = {XR_TYPE_COMPOSITION_LAYER_PROJECTION_VIEW, nullptr, to_xr(pose), views[eye].fov};
        }
        return true;
    }

    /// `look` supplies everything except the pose and the sides of the frustum.
    void draw_eyes(View look, const Pose& play_space, const DisplayPainter& paint,
                   std::array<XrCompositionLayerProjectionView, 2>& pictures) const {
        for (std::size_t eye = 0; eye < eyes_.size(); ++eye) {
            const XrFovf& fov = pictures[eye].fov;
            const Pose pose = to_pose(pictures[eye].pose);
            look.pose = {to_world(play_space, to_vec3(pose.position)), play_space.rotation * pose.rotation};
            look.frustum = {std::tan(fov.angleLeft),
                            std::tan(fov.angleRight),
                            std::tan(fov.angleDown),
                            std::tan(fov.angleUp),
                            false,
                            look.frustum.near_plane,
                            look.frustum.far_plane};
            pictures[eye].subImage =
                eyes_[eye]->fill([&](const RenderTarget& image) { paint.scene(look, static_cast<int>(eye), image); });
        }
    }

    /// The menu is a quad layer, which is sharper than drawing it in the eyes' pictures, and which no wall can hide.
    XrCompositionLayerQuad draw_panel(const Menu& menu, const DisplayPainter& paint) {
        if (!panel_pose_) {
            const Quat heading = twist_about(last_head_.rotation, unit_y);
            panel_pose_ = {last_head_.position + forward_of(heading) * panel_distance, heading};
        }
        Hud face{{hud_height, hud_height}};
        menu.draw(face);
        return {.type = XR_TYPE_COMPOSITION_LAYER_QUAD,
                .layerFlags = XR_COMPOSITION_LAYER_BLEND_TEXTURE_SOURCE_ALPHA_BIT,
                .space = play_space_,
                .eyeVisibility = XR_EYE_VISIBILITY_BOTH,
                .subImage = panel_.fill([&](const RenderTarget& image) { paint.panel(face, image); }),
                .pose = to_xr(*panel_pose_),
                .size = {panel_side, panel_side}};
    }

    const System& system_;
    XrSession session_;
    Controllers controllers_;
    Swapchain panel_;
    std::array<std::optional<Swapchain>, 2> eyes_;
    XrSpace head_ = XR_NULL_HANDLE;
    XrSpace play_space_ = XR_NULL_HANDLE;
    XrReferenceSpaceType space_kind_ = XR_REFERENCE_SPACE_TYPE_STAGE;
    XrEnvironmentBlendMode blend_mode_ = XR_ENVIRONMENT_BLEND_MODE_OPAQUE;

    XrSessionState state_ = XR_SESSION_STATE_UNKNOWN;
    bool running_ = false;
    std::optional<XrFrameState> frame_;  ///< Begun, and not yet ended.
    std::optional<XrTime> recenter_time_;
    XrTime first_time_ = 0;             ///< The time of the first frame. No frame's time is 0.
    std::optional<XrTime> pause_time_;  ///< When the button that is down will have been held for long enough.
    bool asks_to_pause_ = false;
    // These are in the play space.
    Pose last_head_{{0.0, assumed_head_height, 0.0}};
    std::optional<Pose> panel_pose_;
    std::array<Vec3, 2> eye_offsets_{};  ///< m from the head, in each eye's axes.
};

class Headset final : public ExternalDisplay {
public:
    explicit Headset(std::shared_ptr<HeadsetLink> link) : link_(std::move(link)) {
        attempt([&] { system_.emplace(); });
    }

    [[nodiscard]] GlVersion least_gl_version() const override {
        return system_ ? system_->least_gl_version() : GlVersion{};
    }

    void poll(Devices& devices) override {
        if (system_) {
            attempt([&] { (session_ ? *session_ : session_.emplace(*system_)).poll(*link_, devices); });
        }
        if (!session_) {
            Controllers::release(devices);
            devices.set(headset_worn, 0.0f);
            devices.tracked = {};
        }
    }

    [[nodiscard]] bool asks_to_pause() const override { return session_ && session_->asks_to_pause(); }

    void present(const Scene& scene, const Menu* menu, const DisplayPainter& paint) override {
        if (session_) {
            attempt([&] { session_->present(scene, menu, link_->play_space, paint); });
        }
    }

    [[nodiscard]] bool paces_frames() const override { return session_ && session_->running(); }

private:
    void attempt(FunctionRef<void()> work) {
        try {
            work();
        } catch (const Failure& failure) {
            session_.reset();
            system_.reset();
            warn(std::string(failure.what())
                     .append("; the mouse and keys or a gamepad stand in for the head and hands"));
        }
    }

    std::shared_ptr<HeadsetLink> link_;
    std::optional<System> system_;
    std::optional<Session> session_;  ///< It is made at the first poll, when a suitable OpenGL context exists.
};

}  // namespace
}  // namespace xr

std::unique_ptr<ExternalDisplay> open_headset(std::shared_ptr<HeadsetLink> link) {
    return std::make_unique<xr::Headset>(std::move(link));
}

}  // namespace gambol::app
