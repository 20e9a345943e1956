#include "bench/report.hpp"

#include <algorithm>
#include <charconv>

#include "common/json_writer.hpp"

namespace gambol::app {
namespace {

std::string decimal(double value, int places) {
    std::array<char, 400> text{};
    const auto end = std::to_chars(text.data(), text.data() + text.size(), value, std::chars_format::fixed, places);
    return {text.data(), end.ptr};
}

std::string left(std::string text, std::size_t width) {
    text.resize(std::max(width, text.size() + 1), ' ');
    return text;
}

std::string right(const std::string& text, std::size_t width) {
    return std::string(std::max(width, text.size() + 1) - text.size(), ' ') + text;
}

/// `attributes` is written as markup, and `words` is escaped.
std::string svg_text(double x, int y, const std::string& words, const std::string& attributes = "") {
    std::string text = "<text x='" + decimal(x, 0) + "' y='" + std::to_string(y) + "'" + attributes + ">";
    for (const char letter : words) {
        text += letter == '&' ? "&amp;" : letter == '<' ? "&lt;" : letter == '>' ? "&gt;" : std::string(1, letter);
    }
    return text + "</text>\n";
}

std::string svg_bar(int top, double fraction, const std::string& color, const std::string& label) {
    constexpr double start = 230.0;
    const double width = std::max(300.0 * fraction, 1.0);
    return "<rect x='" + decimal(start, 0) + "' y='" + std::to_string(top) + "' width='" + decimal(width, 1) +
           "' height='14' fill='" + color + "'/>\n" + svg_text(start + width + 6.0, top + 11, label, " font-size='12'");
}

}  // namespace

std::string bench_json(std::span<const BenchRow> rows) {
    JsonWriter json;
    json.begin_array();
    for (const BenchRow& row : rows) {
        json.begin_object().field("name", row.name).field("ours_us", row.ours_us);
        if (row.peer.empty()) {
            json.key("peer").null().key("peer_us").null();
        } else {
            json.field("peer", row.peer).field("peer_us", row.peer_us);
        }
        for (const Figure& figure : row.figures) {
            json.field(figure.name, figure.value);
        }
        if (!row.unfair.empty()) {
            json.field("unfair", row.unfair);
        }
        json.end_object();
    }
    return json.end_array().text() + "\n";
}

std::string bench_table(std::span<const BenchRow> rows) {
    std::string text =
        left("case", 28) + right("ours us", 12) + right("peer us", 12) + right("speed-up", 10) + "  peer\n";
    for (const BenchRow& row : rows) {
        text += left(row.name, 28) + right(decimal(row.ours_us, 3), 12);
        if (!row.peer.empty()) {
            const std::string ratio = row.unfair.empty() ? decimal(row.peer_us / row.ours_us, 1) + "x" : "unfair";
            text += right(decimal(row.peer_us, 3), 12) + right(ratio, 10) + "  " + row.peer;
        }
        text += "\n";
        for (const Figure& figure : row.figures) {
            const int places = figure.value == std::floor(figure.value) ? 0 : 3;
            text += left("  " + figure.name, 28) + right(decimal(figure.value, places), 12) + "\n";
        }
    }
    return text;
}

std::string bench_chart(std::span<const BenchRow> rows) {
    std::string body = svg_text(16, 26, "Time for one body and one step; shorter is faster", " font-weight='bold'");
    int top = 44;
    for (const BenchRow& row : rows) {
        if (row.peer.empty() || !(row.ours_us > 0.0 && row.peer_us > 0.0)) {
            continue;
        }
        const double longest = std::max(row.ours_us, row.peer_us);
        const std::string ratio = row.unfair.empty() ? decimal(row.peer_us / row.ours_us, 1) + "×" : "unfair";
        body +=
            svg_text(16, top + 20, row.name) + svg_text(218, top + 20, ratio, " text-anchor='end' font-weight='bold'");
        body += svg_bar(top, row.ours_us / longest, "#e8731a", decimal(row.ours_us, 2) + " µs, Gambol");
        body += svg_bar(top + 16, row.peer_us / longest, "#8894a6", decimal(row.peer_us, 2) + " µs, " + row.peer);
        top += 44;
    }
    return "<svg xmlns='http://www.w3.org/2000/svg' width='880' height='" + std::to_string(top) +
           "' font-family='sans-serif' font-size='14' fill='#1b2230'>\n<rect width='100%' height='100%' "
           "fill='white'/>\n" +
           body + "</svg>\n";
}

}  // namespace gambol::app
