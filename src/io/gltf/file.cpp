#include "io/gltf/file.hpp"

#include <algorithm>

#include "io/gltf/json.hpp"
#include "io/text.hpp"

namespace gambol::io::gltf {
namespace {

// Where a GLB's header has what, in bytes.
constexpr std::size_t version_at = 4;
constexpr std::size_t length_at = 8;
constexpr std::size_t json_length_at = 12;
constexpr std::size_t json_at = 20;
constexpr std::size_t chunk_header = 8;

std::size_t word_at(std::string_view bytes, std::size_t offset) {
    std::size_t word = 0;
    for (std::size_t index = 4; index-- > 0;) {
        word = word << 8U | static_cast<unsigned char>(bytes[offset + index]);
    }
    return word;
}

void set_word(std::size_t offset, std::size_t word, std::string& bytes) {
    for (std::size_t index = 0; index < 4; ++index) {
        bytes[offset + index] = static_cast<char>(word >> (8 * index));
    }
}

std::size_t padded(std::size_t length) { return (length + 3) / 4 * 4; }

Result<std::string_view> json_chunk(std::string_view bytes) {
    if (bytes.size() < json_at || word_at(bytes, length_at) > bytes.size() ||
        word_at(bytes, json_length_at) > bytes.size() - json_at) {
        return Error{"is cut short: it ends after " + std::to_string(bytes.size()) + " bytes"};
    }
    if (const std::size_t version = word_at(bytes, version_at); version != 2) {
        return Error{"is a GLB of version " + std::to_string(version) + ", but only version 2 is read"};
    }
    // The padding should be spaces, but some exporters use zeros.
    const std::string_view json = bytes.substr(json_at, word_at(bytes, json_length_at));
    return json.substr(0, json.find_last_not_of('\0') + 1);
}

/// Gives a GLB new JSON, and pads its BIN chunk where its exporter did not. tinygltf would read past the end of one
/// that claims up to 8 bytes too many.
Result<void> repack(std::string json, std::string& bytes) {
    json.resize(padded(json.size()), ' ');
    bytes.replace(json_at, word_at(bytes, json_length_at), json);
    std::size_t end = json_at + json.size();
    if (bytes.size() > end + chunk_header && bytes.compare(end + 4, 3, "BIN") == 0 && word_at(bytes, end) > 0) {
        const std::size_t length = word_at(bytes, end);
        if (length > bytes.size() - end - chunk_header) {
            return Error{"is cut short: its BIN chunk runs past its end"};
        }
        set_word(end, padded(length), bytes);
        end += chunk_header + padded(length);
    }
    bytes.resize(end);
    set_word(length_at, end, bytes);
    set_word(json_length_at, json.size(), bytes);
    return {};
}

/// Runs tinygltf, and gives it the files that it asks for.
class Loader {
public:
    Loader(const PreparedJson& json, Load& load, File& file) : json_(json), load_(load), file_(file) {
        loader_.SetFsCallbacks(
            {.FileExists = [](const std::string&, void*) { return true; },
             .ExpandFilePath = [](const std::string& path, void*) { return path; },
             .ReadWholeFile = [](std::vector<unsigned char>* bytes, std::string*, const std::string& name,
                                 void* self) { return static_cast<Loader*>(self)->read(name, *bytes); },
             .user_data = this});
        loader_.SetImageLoader(keep_image, nullptr);
    }

    Result<void> load(const std::string& bytes, bool is_binary) {
        std::string problems;
        std::string unread;
        if (bytes.size() > INT32_MAX) {
            return Error{load_.level.path + ": is longer than the limit of 2 GiB"};
        }
        const auto size = static_cast<unsigned>(bytes.size());
        const bool loaded =
            is_binary ? loader_.LoadBinaryFromMemory(&file_.model, &problems, &unread,
                                                     reinterpret_cast<const unsigned char*>(bytes.data()), size)
                      : loader_.LoadASCIIFromString(&file_.model, &problems, &unread, bytes.data(), size, "");
        if (loaded) {
            return {};
        }
        if (problems == std::bad_alloc().what()) {
            throw std::bad_alloc();
        }
        problems.erase(problems.find_last_not_of(".\n") + 1);
        return fault_.value_or(
            file_.fault(stopped_at(), "cannot be read: " + problems.substr(problems.rfind('\n') + 1, 200)));
    }

private:
    /// Images are kept as they are, to be decoded if they are drawn. The bounds of a buffer view have not been checked.
    static bool keep_image(tinygltf::Image* image, int /*index*/, std::string* /*error*/, std::string* /*warning*/,
                           int /*width*/, int /*height*/, const unsigned char* bytes, int size, void* /*self*/) {
        if (image->bufferView < 0) {
            image->image.assign(bytes, bytes + size);
        }
        return true;
    }

    bool read(const std::string& name, std::vector<unsigned char>& out) {
        const std::size_t index = file_.model.buffers.size();
        if (index == json_.buffer_lengths.size()) {
            file_.image_files[file_.model.images.size()] = name;
            return false;
        }
        const Result<std::string> bytes = load_.read_beside(name);
        const std::size_t length = json_.buffer_lengths[index];
        if (!bytes) {
            fault_ = file_.fault(item("buffers", index) + ".uri", "names " + bytes.error().message);
        } else if (bytes->size() < length) {
            fault_ =
                file_.fault(item("buffers", index) + ".byteLength",
                            "is " + std::to_string(length) + ", but its data is " + size_text(bytes->size()) + " long");
        } else {
            out.assign(bytes->data(), bytes->data() + length);
        }
        return !fault_;
    }

    /// tinygltf's messages name no place, but it fills these lists in this order.
    [[nodiscard]] std::string stopped_at() const {
        const tinygltf::Model& model = file_.model;
        const std::pair<const char*, std::size_t> filled[] = {
            {"buffers", model.buffers.size()},     {"bufferViews", model.bufferViews.size()},
            {"accessors", model.accessors.size()}, {"meshes", model.meshes.size()},
            {"nodes", model.nodes.size()},         {"scenes", model.scenes.size()},
            {"materials", model.materials.size()}, {"images", model.images.size()},
            {"textures", model.textures.size()},   {"animations", model.animations.size()},
            {"skins", model.skins.size()},         {"samplers", model.samplers.size()}};
        for (const auto& [list, count] : filled) {
            if (const auto given = json_.list_sizes.find(list);
                given != json_.list_sizes.end() && count < given->second) {
                return item(list, count);
            }
        }
        return "the file";
    }

    const PreparedJson& json_;
    Load& load_;
    File& file_;
    tinygltf::TinyGLTF loader_;
    std::optional<Error> fault_;
};

}  // namespace

Document File::extension(const std::string& path, std::string_view name) const {
    return Document(annotations).at(detail::join_path(path, "extensions." + std::string(name)));
}

const detail::Node* File::extras(std::string_view list, int index) const {
    const detail::Node* items = annotations->root.find(list);
    const bool is_there = items != nullptr && index >= 0 && index < std::ssize(items->children);
    const detail::Node* found = is_there ? items->children[index].find("extras") : nullptr;
    return found != nullptr && found->kind == detail::Node::Kind::table ? found : nullptr;
}

Error File::fault(const std::string& field, const std::string& problem) const {
    return {annotations->place(0) + field + " " + problem, field};
}

Result<int> read_index(const Document& owner, const std::string& key, std::size_t count) {
    std::int32_t index = -1;
    if (const Result<void> done = owner.has(key) ? owner.read_key({key, "", at_least(-1)}, index) : Result<void>{};
        !done) {
        return done.error();
    }
    if (index >= 0 && static_cast<std::size_t>(index) >= count) {
        return owner.locate(field_error(key, past_end(index, count)));
    }
    return index;
}

Result<File> parse(std::string bytes, Load& load) {
    const std::string& path = load.level.path;
    const bool is_binary = bytes.starts_with("glTF");
    const Result<std::string_view> text = is_binary ? json_chunk(bytes) : std::string_view(bytes);
    Result<PreparedJson> json = text ? prepare_json(*text, is_binary, load) : text.error();
    if (!json) {
        return Error{path + ": " + json.error().message, json.error().field};
    }
    if (!is_binary) {
        bytes = std::move(json->text);
    } else if (const Result<void> packed = repack(std::move(json->text), bytes); !packed) {
        return Error{path + ": " + packed.error().message};
    }
    File file{.annotations = std::make_shared<detail::Tree>(
                  detail::Tree{.name = path, .extensible = true, .root = std::move(json->annotations)})};
    if (const Result<void> loaded = Loader(*json, load, file).load(bytes, is_binary); !loaded) {
        return loaded.error();
    }
    // Undoes what was only for tinygltf.
    for (tinygltf::Accessor& accessor : file.model.accessors) {
        accessor.bufferView = accessor.bufferView == json->no_view ? -1 : accessor.bufferView;
    }
    file.model.bufferViews.pop_back();
    for (std::size_t index = 0; index < file.model.buffers.size(); ++index) {
        file.model.buffers[index].data.resize(json->buffer_lengths[index]);
        file.model.buffers[index].uri = std::string();
    }
    return file;
}

}  // namespace gambol::io::gltf
