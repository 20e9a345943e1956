#pragma once

#include <gambol/character/assembly.hpp>

#include "shell/editor/edited_file.hpp"
#include "shell/editor/history.hpp"

namespace gambol::app {

/// The parts and sockets under `[character]` in a body file or a scenario: changes to them can be undone and saved.
/// Whatever fails changes nothing.
class BodyDocument {
public:
    explicit BodyDocument(std::string path) : file_(std::move(path)) {}

    /// Takes the body that is on disk, as a change that can be undone, and reads the file's settings over `settings`.
    /// A missing file has no parts.
    [[nodiscard]] Result<void> load(character::Settings& settings);
    /// Changes only the parts and sockets in the file.
    [[nodiscard]] Result<void> save();
    [[nodiscard]] bool has_unsaved_changes() const { return hash_fields(assembly_) != hash_fields(on_disk_); }
    [[nodiscard]] EditedFile& file() { return file_; }

    /// With `continues`, one undo takes back this change and the one before.
    [[nodiscard]] Result<void> change(character::Assembly assembly, bool continues);
    /// Each returns false if there is nothing to undo or redo.
    bool undo() { return history_.undo(assembly_); }
    bool redo() { return history_.redo(assembly_); }

    [[nodiscard]] const character::Assembly& assembly() const { return assembly_; }
    /// In the body's frame, and in the order of the parts.
    [[nodiscard]] mover::Parts capsules() const { return *assemble(assembly_); }

private:
    EditedFile file_;
    character::Assembly on_disk_;
    character::Assembly assembly_;
    History<character::Assembly> history_;
};

/// "ship.body.toml" beside "ship.glb".
[[nodiscard]] std::string body_file_of(const std::string& model_path);

}  // namespace gambol::app
