#include <gambol/io/level.hpp>

#include <climits>
#include <cmath>
#include <memory>

#include <stb_image.h>

#ifdef GAMBOL_WEBP
#include <webp/decode.h>
#endif

#include "io/text.hpp"

namespace gambol::io {

constexpr int max_image_side = 16384;  ///< Pixels.

Result<Pixels> decode_image(const LevelImage& image, std::size_t max_pixels) {
    constexpr int channels = 4;
    const auto* bytes = reinterpret_cast<const std::uint8_t*>(image.bytes.data());
    const auto size = static_cast<int>(std::min<std::size_t>(image.bytes.size(), INT_MAX));
    Pixels pixels;
#ifdef GAMBOL_WEBP
    const bool is_webp = WebPGetInfo(bytes, size, &pixels.width, &pixels.height) != 0;
#else
    constexpr bool is_webp = false;
    if (constexpr std::size_t kind_at = 8; image.bytes.starts_with("RIFF") && image.bytes.find("WEBP") == kind_at) {
        return Error{image.name + " is a WebP image, which this build cannot read (GAMBOL_WEBP is off)"};
    }
#endif
    if (!is_webp && stbi_info_from_memory(bytes, size, &pixels.width, &pixels.height, nullptr) == 0) {
        return Error{image.name + " is not a PNG, JPEG, WebP, BMP or TGA image"};
    }
    // A BMP that is stored from the top down has a negative height.
    pixels.height = static_cast<int>(std::min<long long>(std::llabs(pixels.height), INT_MAX));
    if (std::min(pixels.width, pixels.height) < 1 || std::max(pixels.width, pixels.height) > max_image_side) {
        return Error{image.name + " must have from 1 to " + std::to_string(max_image_side) + " pixels along each side"};
    }
    const std::size_t count = static_cast<std::size_t>(pixels.width) * static_cast<std::size_t>(pixels.height);
    if (count > max_pixels) {
        return Error{image.name + " " + past_limit(max_pixels, "pixels")};
    }
#ifdef GAMBOL_WEBP
    if (is_webp) {
        pixels.rgba.resize(count * channels);
        if (WebPDecodeRGBAInto(bytes, size, pixels.rgba.data(), pixels.rgba.size(), pixels.width * channels) ==
            nullptr) {
            return Error{image.name + " is a damaged WebP image"};
        }
        return pixels;
    }
#endif
    const std::unique_ptr<stbi_uc, void (*)(void*)> decoded(
        stbi_load_from_memory(bytes, size, &pixels.width, &pixels.height, nullptr, channels), stbi_image_free);
    if (!decoded) {
        const char* reason = stbi_failure_reason();
        return Error{image.name + " cannot be decoded: " + in_quotes(reason == nullptr ? "damaged" : reason)};
    }
    pixels.rgba.assign(decoded.get(), decoded.get() + std::size_t{channels} * pixels.width * pixels.height);
    return pixels;
}

// The two pieces of the curve in IEC 61966-2-1.

float srgb_to_linear(float channel) {
    return channel <= 0.04045f ? channel / 12.92f : std::pow((channel + 0.055f) / 1.055f, 2.4f);
}

float linear_to_srgb(float channel) {
    return channel <= 0.0031308f ? channel * 12.92f : 1.055f * std::pow(channel, 1.0f / 2.4f) - 0.055f;
}

}  // namespace gambol::io
