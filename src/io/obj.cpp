// Wavefront OBJ, with the colours of its MTL files.

#include <algorithm>
#include <charconv>
#include <map>
#include <set>

#include "io/level_builder.hpp"
#include "io/text.hpp"

namespace gambol::io {
namespace {

constexpr std::size_t max_library_bytes = 8 * mebibyte;
constexpr std::size_t max_libraries = 64;

/// Walks through the statements of an OBJ or MTL file, word by word.
class Statements {
public:
    explicit Statements(std::string_view text) : text_(text) {}

    /// Moves to the next statement, and returns its keyword; empty at the end of the file.
    std::string_view next() {
        while (!text_.empty()) {
            line_ = lines_read_ + 1;
            rest_ = take_line();
            if (rest_.ends_with('\\')) {
                for (joined_ = rest_; joined_.ends_with('\\') && !text_.empty(); joined_ += take_line()) {
                    joined_.back() = ' ';
                }
                rest_ = joined_;
            }
            if (const std::string_view keyword = word(); !keyword.empty()) {
                return keyword;
            }
        }
        return {};
    }

    /// Empty at the end of the statement.
    std::string_view word() {
        const auto start = std::find_if_not(rest_.begin(), rest_.end(), is_blank);
        const auto end = std::find_if(start, rest_.end(), is_blank);
        rest_ = {end, rest_.end()};
        return {start, end};
    }

    /// All that is left of the statement: a name, which may have spaces.
    [[nodiscard]] std::string_view rest() const { return trimmed(rest_); }
    [[nodiscard]] std::size_t line() const { return line_; }

private:
    static bool is_blank(char letter) { return static_cast<unsigned char>(letter) <= ' '; }

    /// Without its comment.
    std::string_view take_line() {
        const auto end = std::find_if(text_.begin(), text_.end(), [](char c) { return c == '\n' || c == '\r'; });
        const std::string_view line(text_.begin(), end);
        text_.remove_prefix(line.size());
        text_.remove_prefix(text_.starts_with("\r\n") ? 2 : std::min<std::size_t>(text_.size(), 1));
        ++lines_read_;
        // 3ds Max names its materials "Material_#25" and "Material #25".
        const std::string_view statement = trimmed(line);
        const bool is_name = statement.starts_with("usemtl") || statement.starts_with("newmtl");
        return is_name ? statement : trimmed(statement.substr(0, statement.find('#')));
    }

    std::string_view text_;
    std::string_view rest_;
    std::string joined_;
    std::size_t lines_read_ = 0;
    std::size_t line_ = 0;
};

template <class Number> bool parse_all(std::string_view word, Number& number) {
    word.remove_prefix(word.starts_with('+') ? 1 : 0);
    const std::from_chars_result parsed = std::from_chars(word.data(), word.data() + word.size(), number);
    return parsed.ec == std::errc{} && parsed.ptr == word.data() + word.size();
}

/// Exporters that obey their user's locale write a decimal comma. Blanks part the numbers, so it is not ambiguous.
bool parse_real(std::string_view word, double& number) {
    if (parse_all(word, number)) {
        return true;
    }
    std::string pointed(word);
    std::replace(pointed.begin(), pointed.end(), ',', '.');
    return parse_all(pointed, number);
}

Result<Vec3> read_vector(Statements& statement) {
    Vec3 vector{};
    for (int axis = 0; axis < 3; ++axis) {
        const std::string_view word = statement.word();
        double number = 0.0;
        if (word.empty()) {
            return Error{"needs 3 numbers, but has " + std::to_string(axis)};
        }
        if (!parse_real(word, number)) {
            return Error{"needs numbers, but has " + in_quotes(word)};
        }
        if (!(std::abs(number) <= max_shape_extent)) {
            return Error{"must be finite and within 10,000 km, but has " + in_quotes(word)};
        }
        vector[axis] = static_cast<float>(number);
    }
    return vector;
}

class ObjReader {
public:
    ObjReader(const std::string& path, const LevelLimits& limits, Level& level)
        : path_(path), limits_(limits), level_(level), name_(stem_of(path)) {}

    Result<void> read(std::string_view text) {
        if (text.substr(0, 1024).find('\0') != std::string::npos) {
            return Error{path_ + ": is not text, so it is not a Wavefront OBJ"};
        }
        // Each pass is done before the next begins: limits are met before memory is spent, and a face may come before
        // its vertices.
        for (const auto pass : {&ObjReader::count, &ObjReader::define, &ObjReader::build}) {
            Statements statement(text);
            for (std::string_view keyword = statement.next(); !keyword.empty(); keyword = statement.next()) {
                if (const Result<void> done = (this->*pass)(keyword, statement); !done) {
                    return Error{path_ + ":" + std::to_string(statement.line()) + ": " + done.error().message};
                }
            }
            vertices_.reserve(vertex_count_);
        }
        return finish_object();
    }

private:
    Result<void> count(std::string_view keyword, Statements& statement) {
        if (keyword == "v" && ++vertex_count_ > limits_.vertices) {
            return Error{"the file " + past_limit(limits_.vertices, "vertices")};
        }
        if (keyword == "o" && ++object_count_ > limits_.nodes) {
            return Error{"the file " + past_limit(limits_.nodes, "objects")};
        }
        for (std::size_t corners = 1; keyword == "f" && !statement.word().empty(); ++corners) {
            if (corners > limits_.face_corners) {
                return Error{"the face " + past_limit(limits_.face_corners, "corners")};
            }
            if (corners >= 3 && ++triangle_count_ > limits_.triangles) {
                return Error{"the file " + past_limit(limits_.triangles, "triangles")};
            }
        }
        return {};
    }

    Result<void> define(std::string_view keyword, Statements& statement) {
        static constexpr std::string_view harmless[] = {"f", "vn", "vt", "vp", "o", "g", "s", "l", "p", "mg", "usemtl"};
        if (keyword == "v") {
            const Result<Vec3> vertex = read_vector(statement);
            if (!vertex) {
                return Error{"a vertex " + vertex.error().message};
            }
            vertices_.push_back(*vertex);
        } else if (keyword == "mtllib") {
            load_libraries(statement);
        } else if (std::find(std::begin(harmless), std::end(harmless), keyword) == std::end(harmless)) {
            add_warning(path_, "statements that start with " + in_quotes(keyword) + " are left out", level_);
        }
        return {};
    }

    Result<void> build(std::string_view keyword, Statements& statement) {
        if (keyword == "v") {
            ++vertices_passed_;
        } else if (keyword == "f") {
            return add_face(statement);
        } else if (keyword == "usemtl") {
            const auto found = colors_.find(statement.rest());
            color_ = found == colors_.end() ? Paint{}.color : found->second;
        } else if (keyword == "o") {
            Result<void> finished = finish_object();
            name_ = statement.rest();
            return finished;
        }
        return {};
    }

    Result<void> add_face(Statements& statement) {
        corners_.clear();
        for (std::string_view word = statement.word(); !word.empty(); word = statement.word()) {
            std::int64_t number = 0;
            if (!parse_all(word.substr(0, word.find('/')), number)) {
                return Error{"a face needs vertex numbers, but has " + in_quotes(word)};
            }
            const std::int64_t index = number < 0 ? vertices_passed_ + number : number - 1;
            if (index < 0 || index >= std::ssize(vertices_)) {
                return Error{"a face uses vertex " + std::to_string(number) + ", but " +
                             (number < 0 ? std::to_string(vertices_passed_) + " come before it"
                                         : "there are " + std::to_string(vertices_.size()) + " and the first is 1")};
            }
            corners_.push_back(vertices_[index]);
        }
        if (corners_.size() < 3) {
            add_warning(path_, "faces with fewer than 3 corners are left out", level_);
        }
        triangulate(corners_, [&](const Triangle& triangle) { geometry_.add(triangle, color_); });
        return {};
    }

    Result<void> finish_object() {
        return geometry_.mesh.triangles.empty() ? Result<void>{}
                                                : add_node({.name = name_}, std::exchange(geometry_, {}), level_);
    }

    /// Blender writes one name that may have spaces; the format says that spaces part several names.
    void load_libraries(Statements& statement) {
        if (libraries_.size() < max_libraries && file_exists(path_beside(path_, std::string(statement.rest())))) {
            load_library(std::string(statement.rest()));
            return;
        }
        for (std::string_view name = statement.word(); !name.empty(); name = statement.word()) {
            load_library(std::string(name));
        }
    }

    void load_library(const std::string& name) {
        if (libraries_.size() >= max_libraries || !libraries_.insert(name).second) {
            return;
        }
        const Result<std::string> text = read_text(path_beside(path_, name), max_library_bytes);
        if (!text) {
            add_warning(path_, "its materials are grey, because " + text.error().message, level_);
            return;
        }
        Statements statement(*text);
        std::string material;
        for (std::string_view keyword = statement.next(); !keyword.empty(); keyword = statement.next()) {
            if (keyword == "newmtl") {
                material = statement.rest();
            } else if (const Result<Vec3> color = keyword == "Kd" ? read_vector(statement) : Error{}) {
                colors_[material] = {saturate(color->x), saturate(color->y), saturate(color->z)};
            }
        }
    }

    const std::string& path_;
    const LevelLimits& limits_;
    Level& level_;

    std::size_t vertex_count_ = 0;
    std::size_t triangle_count_ = 0;
    std::size_t object_count_ = 0;

    std::vector<Vec3> vertices_;
    std::set<std::string> libraries_;
    std::map<std::string, Vec3, std::less<>> colors_;

    std::int64_t vertices_passed_ = 0;  ///< What a negative vertex number counts back from.
    std::string name_;
    Vec3 color_ = Paint{}.color;
    std::vector<Vec3> corners_;
    MeshBuilder geometry_;
};

}  // namespace

Result<void> read_obj(const std::string& path, std::string_view text, const LevelLimits& limits, Level& level) {
    return ObjReader(path, limits, level).read(text);
}

}  // namespace gambol::io
