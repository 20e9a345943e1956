#include <charconv>

#include <gtest/gtest.h>

#include <gambol/io/files.hpp>

namespace gambol::test {
namespace {

/// Takes a number and the comma after it off the front of `rest`.
std::optional<double> take_edge(std::string_view& rest) {
    rest.remove_prefix(std::min(rest.find_first_not_of(' '), rest.size()));
    double edge = 0.0;
    const auto [end, failure] = std::from_chars(rest.data(), rest.data() + rest.size(), edge);
    rest.remove_prefix(end - rest.data());
    const bool is_whole = failure == std::errc{} && rest.starts_with(',');
    rest.remove_prefix(is_whole ? 1 : 0);
    return is_whole ? std::optional(edge) : std::nullopt;
}

/// The calls of `smoothstep` in `source` whose edges are not two numbers that rise. GLSL leaves any other order
/// undefined. An edge that varies cannot be checked, so move it into the third argument.
std::vector<std::string> doubtful_calls(std::string_view source, int& calls) {
    constexpr std::string_view call = "smoothstep(";
    std::vector<std::string> doubtful;
    for (std::size_t at = source.find(call); at != std::string_view::npos; at = source.find(call, at + 1), ++calls) {
        std::string_view rest = source.substr(at + call.size());
        const std::optional<double> low = take_edge(rest);
        const std::optional<double> high = take_edge(rest);
        if (!low || !high || *low >= *high) {
            doubtful.emplace_back(source.substr(at, source.find('\n', at) - at));
        }
    }
    return doubtful;
}

TEST(Shaders, UseSmoothstepWithRisingEdgesOnly) {
    int calls = 0;
    for (const char* extension : {".hpp", ".cpp"}) {
        for (const std::string& path : io::list_files(SHADER_FOLDER, extension)) {
            EXPECT_EQ(doubtful_calls(*io::read_text(path, io::mebibyte), calls), std::vector<std::string>{}) << path;
        }
    }
    EXPECT_GT(calls, 0);
    EXPECT_EQ(
        doubtful_calls("smoothstep(1.0, 0.9, x) smoothstep(0.5 + a, 1.0, x) smoothstep(-0.1, 0.2, x)", calls).size(),
        2U);
}

}  // namespace
}  // namespace gambol::test
