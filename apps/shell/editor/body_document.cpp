#include "shell/editor/body_document.hpp"

#include <gambol/io/toml.hpp>

namespace gambol::app {
namespace {

/// The same as a scenario's version, since a body file is a piece of a scenario.
constexpr int body_file_version = 1;

struct BodyFile {
    character::Assembly assembly{};

    friend void visit_fields(BodyFile& file, FieldVisitor& field) { field({"character"}, file.assembly); }
};

struct NoKeys {
    friend void visit_fields(NoKeys& /*keys*/, FieldVisitor& /*field*/) {}
};

std::string body_text(const character::Assembly& assembly) {
    return io::to_toml(BodyFile{assembly}, {.version = body_file_version, .only_changes = true});
}

Result<std::string> text_if_any(const std::string& path) {
    return io::file_exists(path) ? io::read_text(path, io::max_toml_bytes) : std::string();
}

}  // namespace

Result<void> BodyDocument::load(character::Settings& settings) {
    const Result<std::string> text = text_if_any(file_.path());
    const Result<io::Document> document = text ? io::parse_toml(*text, file_.path()) : text.error();
    if (!document) {
        return document.error();
    }
    const io::Document keys = document->at("character");
    NoKeys top;
    character::Assembly assembly;
    Result<void> read = document->read(top, {.version = body_file_version, .ignore_unknown = true});
    read = read ? keys.read(assembly, {.required = {"part[].radius"}, .ignore_unknown = true}) : read;
    read = read ? keys.read(settings, {.other_keys = {"part"}, .ignore_unknown = true}) : read;
    if (!read) {
        return read;
    }
    if (!assembly_.parts.empty() && hash_fields(assembly) != hash_fields(on_disk_)) {
        history_.record(assembly_, false);
    }
    // If the file changed only in other keys, such as a speed, keep the editor's unsaved changes to the body.
    if (hash_fields(assembly) != hash_fields(on_disk_)) {
        assembly_ = on_disk_ = assembly;
    }
    file_.mark_read();
    return {};
}

Result<void> BodyDocument::save() {
    Result<void> saved = file_.save([&]() -> Result<void> {
        const Result<std::string> old = text_if_any(file_.path());
        const Result<std::string> text =
            old ? io::revise_toml(*old, body_text(on_disk_), body_text(assembly_), file_.path()) : old;
        return text ? io::write_file(file_.path(), *text) : text.error();
    });
    if (saved) {
        on_disk_ = assembly_;
    }
    return saved;
}

Result<void> BodyDocument::change(character::Assembly assembly, bool continues) {
    Result<void> valid = validate(assembly);
    if (valid) {
        history_.record(std::exchange(assembly_, std::move(assembly)), continues);
    }
    return valid;
}

std::string body_file_of(const std::string& model_path) {
    return model_path.substr(0, model_path.size() - io::extension_of(model_path).size()) + ".body.toml";
}

}  // namespace gambol::app
