#include "channel.hpp"

#include <algorithm>
#include <new>

#include <gambol/character/crowd.hpp>

#include "io/text.hpp"

GAMBOL_IMPORT(channelMoved) void host_channel_moved(const double* data, std::size_t size);
GAMBOL_IMPORT(outOfMemory) void host_out_of_memory();
/// Writes up to 32 characters, and returns their count.
GAMBOL_IMPORT(formatNumber) std::size_t host_format_number(double number, bool is_float, char* text);
/// NaN if it is no number.
GAMBOL_IMPORT(parseNumber) double host_parse_number(const char* text, std::size_t size);

namespace gambol {

// These take the place of src/core/error.cpp and src/io/parse_number.cpp. JavaScript has the same conversions, and the
// tables of C++'s own would be a third of the package.

namespace {

std::string formatted(double number, bool is_float) {
    std::array<char, 32> text{};
    return {text.data(), host_format_number(number, is_float, text.data())};
}

}  // namespace

std::string number_text(float value) { return formatted(value, true); }
std::string number_text(double value) { return formatted(value, false); }

std::optional<double> io::parse_number(std::string_view text) {
    const double number = host_parse_number(text.data(), text.size());
    return std::isnan(number) ? std::nullopt : std::optional(number);
}

namespace web {

using character::Crowd;

std::vector<double> channel;

void reserve_channel(std::size_t count) {
    if (count > channel.size()) {
        channel.resize(std::max(count, 2 * channel.size()));
        host_channel_moved(channel.data(), channel.size());
    }
}

BodyId In::body() {
    const double id = number();
    return id < 0.0 ? Crowd::id_of(static_cast<std::uint32_t>(-1.0 - id)) : BodyId{static_cast<std::uint64_t>(id)};
}

std::string In::text() {
    std::string letters(integer(), ' ');
    for (char& letter : letters) {
        letter = static_cast<char>(integer());
    }
    return letters;
}

double number_of(BodyId body) {
    const std::optional<std::uint32_t> member = Crowd::member_of(body);
    return member ? -1.0 - *member : static_cast<double>(body.value);
}

Out& Out::operator<<(BodyId body) { return *this << number_of(body); }

Out& Out::operator<<(std::string_view text) {
    *this << static_cast<double>(text.size());
    for (const char letter : text) {
        *this << static_cast<unsigned char>(letter);
    }
    return *this;
}

bool refuse(const Error& error) {
    Out() << error.message << error.field;
    return false;
}

GAMBOL_EXPORT void channel_reserve(std::size_t count) { reserve_channel(count); }

GAMBOL_EXPORT void start() { std::set_new_handler(host_out_of_memory); }

}  // namespace web
}  // namespace gambol
