#pragma once

#include <gambol/character/assembly.hpp>

#include "shell/editor/edited_file.hpp"
#include "shell/editor/history.hpp"

namespace gambol::app {

/// The parts and sockets under `[character]` in a body file or a scenario, with undo and saving. An operation that
/// fails changes nothing.
class BodyDocument {
public:
    explicit BodyDocument(std::string path) : file_(std::move(path)) {}

    /// Loads the body from disk, as a change that can be undone, and reads the file's other settings into `settings`. A
    /// missing file counts as having no parts.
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
    /// Returns the parts' capsules, in order, in the body's frame.
    [[nodiscard]] mover::Parts capsules() const { return *assemble(assembly_); }

private:
    EditedFile file_;
    character::Assembly on_disk_;
    character::Assembly assembly_;
    History<character::Assembly> history_;
};

/// Returns the path of a model's body file, such as "ship.body.toml" for "ship.glb".
[[nodiscard]] std::string body_file_of(const std::string& model_path);

}  // namespace gambol::app
