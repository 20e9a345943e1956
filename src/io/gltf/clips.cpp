// Samples a glTF's animations at even intervals.

#include <algorithm>

#include "io/gltf/skins.hpp"
#include "io/text.hpp"

namespace gambol::io::gltf {
namespace {

using Numbers = std::array<double, 4>;

/// Joints times frames, over all of a file's clips. They then take 512 MiB.
constexpr std::size_t max_clip_transforms = std::size_t{1} << 24U;
constexpr double min_frame_rate = 30.0;  ///< 1/s
constexpr double max_frame_rate = 120.0;
/// A fraction of a frame. Times in a file are floats, so a frame that is meant to be on a key may fall just before it.
constexpr double key_tolerance = 1e-3;
constexpr float smallest_scale = 1e-6f;  ///< Clips hide a part by scaling it to nothing.

enum class Property : std::uint8_t { translation, rotation, scale };
enum class Interpolation : std::uint8_t { linear, step, cubic };

/// One property of one joint, over time.
struct Channel {
    int joint = 0;
    Property property = Property::translation;
    Interpolation interpolation = Interpolation::linear;
    const Elements* times = nullptr;
    const Elements* values = nullptr;

    [[nodiscard]] double time(std::size_t key) const { return times->at(key)[0]; }
};

/// An animation whose accessors have been checked.
struct Timeline {
    std::vector<Channel> channels{};
    double start = 0.0;  ///< s
    double end = 0.0;
    double intervals = 0.0;
};

Quat unit_quat(const Numbers& q) {
    const auto part = [&](std::size_t at) {
        return std::abs(q[at]) < max_shape_extent ? static_cast<float>(q[at]) : 0.0f;
    };
    return normalized(Quat{part(0), part(1), part(2), part(3)});
}

/// The value at `time`, which is not before `key` unless that is the first, nor after the next.
Numbers value_at(const Channel& channel, std::size_t key, double time) {
    const bool is_cubic = channel.interpolation == Interpolation::cubic;
    // A cubic key is an in-tangent, a value and an out-tangent.
    const auto value = [&](std::size_t at) { return channel.values->at(is_cubic ? 3 * at + 1 : at); };
    if (key + 1 == channel.times->count || channel.interpolation == Interpolation::step || time <= channel.time(key)) {
        return value(key);
    }
    const double span = channel.time(key + 1) - channel.time(key);
    const double t = (time - channel.time(key)) / span;
    Numbers from = value(key);
    const Numbers to = value(key + 1);
    if (!is_cubic && channel.property == Property::rotation) {
        const Quat q = mix(unit_quat(from), unit_quat(to), static_cast<float>(t));
        return {q.x, q.y, q.z, q.w};
    }
    const Numbers leaving = is_cubic ? channel.values->at(3 * key + 2) : Numbers{};
    const Numbers arriving = is_cubic ? channel.values->at(3 * key + 3) : Numbers{};
    const double fraction = is_cubic ? t * t * (3.0 - 2.0 * t) : t;
    for (std::size_t at = 0; at < 4; ++at) {
        from[at] +=
            (to[at] - from[at]) * fraction + span * t * (1.0 - t) * (leaving[at] * (1.0 - t) - arriving[at] * t);
    }
    return from;
}

class ClipReader {
public:
    ClipReader(const File& file, const animation::Skeleton& skeleton, std::span<const int> joint_of, Load& load)
        : file_(file),
          skeleton_(skeleton),
          joint_of_(joint_of),
          load_(load),
          accessors_(file, load.limits.file_bytes) {}

    Result<std::vector<animation::Clip>> read() {
        std::vector<Timeline> timelines;
        double transforms = 0.0;
        for (std::size_t index = 0; index < file_.model.animations.size(); ++index) {
            Result<Timeline> timeline = open(index);
            if (!timeline) {
                return timeline.error();
            }
            transforms += (timeline->intervals + 1.0) * static_cast<double>(skeleton_.rest.size());
            if (transforms > max_clip_transforms) {
                return file_.fault("animations", past_limit(max_clip_transforms, "joints times frames"));
            }
            timelines.push_back(*std::move(timeline));
        }
        std::vector<animation::Clip> clips;
        for (std::size_t index = 0; index < timelines.size(); ++index) {
            const std::string& name = file_.model.animations[index].name;
            Result<animation::Clip> clip = sampled(timelines[index], item("animations", index));
            if (!clip) {
                return clip.error();
            }
            clip->name = name.empty() ? item("animations", index) : name;
            if (!timelines[index].channels.empty()) {
                clips.push_back(*std::move(clip));
            }
        }
        return clips;
    }

private:
    Result<Channel> open_sampler(const tinygltf::AnimationSampler& sampler, const std::string& field, Channel channel) {
        if (sampler.interpolation == "STEP" || sampler.interpolation == "CUBICSPLINE") {
            channel.interpolation = sampler.interpolation == "STEP" ? Interpolation::step : Interpolation::cubic;
        } else if (sampler.interpolation != "LINEAR") {
            return file_.fault(field + ".interpolation", "must be LINEAR, STEP or CUBICSPLINE");
        }
        const Result<const Elements*> times = accessors_.read_times(sampler.input);
        const Result<const Elements*> values = accessors_.read(
            sampler.output, {channel.property == Property::rotation ? TINYGLTF_TYPE_VEC4 : TINYGLTF_TYPE_VEC3});
        if (!times || !values) {
            return times ? values.error() : times.error();
        }
        channel.times = *times;
        channel.values = *values;
        const std::size_t keys = channel.times->count;
        if (keys == 0 || (keys > 1 && channel.times->dense.data == nullptr)) {
            return file_.fault(field + ".input", "has no keys");
        }
        if (channel.values->count < keys * (channel.interpolation == Interpolation::cubic ? 3 : 1)) {
            return file_.fault(field + ".output", "has too few values for its " + std::to_string(keys) + " keys");
        }
        keys_ += keys;
        if (keys_ > 3 * max_clip_transforms) {
            return file_.fault("animations", past_limit(3 * max_clip_transforms, "keys"));
        }
        for (std::size_t key = 0, count = checked_times_.insert(sampler.input).second ? keys : 0; key < count; ++key) {
            if (!std::isfinite(channel.time(key)) || (key > 0 && channel.time(key) < channel.time(key - 1))) {
                return file_.fault(field + ".input",
                                   "must be finite and ascend; key " + std::to_string(key) + " does not");
            }
        }
        return channel;
    }

    Result<Timeline> open(std::size_t index) {
        static constexpr std::array<std::string_view, 3> paths{"translation", "rotation", "scale"};
        const tinygltf::Animation& source = file_.model.animations[index];
        const std::string field = item("animations", index);
        Timeline timeline;
        std::set<std::pair<int, Property>> targets;
        std::size_t most_keys = 1;
        for (const tinygltf::AnimationChannel& given : source.channels) {
            const auto* path = std::ranges::find(paths, given.target_path);
            if (given.target_path == "weights") {
                load_.warn("morph targets are not animated");
            }
            if (path == paths.end() || given.target_node < 0 || joint_of_[given.target_node] == animation::no_joint) {
                continue;
            }
            const Channel target{joint_of_[given.target_node], static_cast<Property>(path - paths.begin())};
            if (given.sampler < 0 || given.sampler >= std::ssize(source.samplers)) {
                return file_.fault(field,
                                   "has a channel whose sampler " + past_end(given.sampler, source.samplers.size()));
            }
            const Result<Channel> channel =
                open_sampler(source.samplers[given.sampler], item(field + ".samplers", given.sampler), target);
            if (!channel) {
                return channel.error();
            }
            const std::size_t keys = channel->times->count;
            timeline.start = targets.empty() ? channel->time(0) : std::min(timeline.start, channel->time(0));
            timeline.end = targets.empty() ? channel->time(keys - 1) : std::max(timeline.end, channel->time(keys - 1));
            most_keys = std::max(most_keys, keys);
            if (targets.emplace(target.joint, target.property).second) {
                timeline.channels.push_back(*channel);
            }
        }
        // A whole number of frames between keys puts a frame on each, where they are even.
        if (const double duration = timeline.end - timeline.start; duration > 0.0) {
            const double between_keys = std::max(static_cast<double>(most_keys) - 1.0, 1.0);
            timeline.intervals =
                std::min(between_keys * std::ceil(duration * min_frame_rate / between_keys * (1.0 - key_tolerance)),
                         std::ceil(duration * max_frame_rate));
        }
        return timeline;
    }

    [[nodiscard]] Result<animation::Clip> sampled(const Timeline& timeline, const std::string& field) const {
        const double duration = timeline.end - timeline.start;
        const double interval = duration / std::max(timeline.intervals, 1.0);
        const auto frames = static_cast<std::size_t>(timeline.intervals) + 1;
        animation::Clip clip{.duration = static_cast<float>(duration), .joints = skeleton_.rest.size()};
        clip.frames.reserve(frames * clip.joints);
        for (std::size_t frame = 0; frame < frames; ++frame) {
            clip.frames.insert(clip.frames.end(), skeleton_.rest.begin(), skeleton_.rest.end());
        }
        for (const Channel& channel : timeline.channels) {
            for (std::size_t frame = 0, key = 0; frame < frames; ++frame) {
                const double time = timeline.start + interval * static_cast<double>(frame);
                while (key + 1 < channel.times->count && channel.time(key + 1) <= time + key_tolerance * interval) {
                    ++key;
                }
                const Numbers value = value_at(channel, key, time);
                if (!is_within(max_shape_extent, first_three(value)) || !std::isfinite(value[3])) {
                    return file_.fault(field, "moves the joint " + in_quotes(skeleton_.names[channel.joint]) +
                                                  " by a number that is not finite, or is beyond 10,000 km");
                }
                animation::Transform& joint = clip.frames[frame * clip.joints + channel.joint];
                const Vec3 vector = narrow(first_three(value));
                switch (channel.property) {
                    case Property::translation: joint.translation = vector; break;
                    case Property::rotation: joint.rotation = unit_quat(value); break;
                    case Property::scale:
                        joint.scale = std::max(dot(abs_each(vector), splat(1.0f / 3.0f)), smallest_scale);
                        break;
                }
            }
        }
        return clip;
    }

    const File& file_;
    const animation::Skeleton& skeleton_;
    std::span<const int> joint_of_;
    Load& load_;
    Accessors accessors_;
    std::set<int> checked_times_;  ///< Accessors.
    std::size_t keys_ = 0;
};

}  // namespace

Result<std::vector<animation::Clip>> read_clips(const File& file, const animation::Skeleton& skeleton,
                                                std::span<const int> joint_of, Load& load) {
    return ClipReader(file, skeleton, joint_of, load).read();
}

}  // namespace gambol::io::gltf
