#include "shell/window/film.hpp"

#include <cmath>

#include <webp/encode.h>
#include <webp/mux.h>

#include <gambol/io/files.hpp>

namespace gambol::app {
namespace {

/// On WebP's scale of 0 to 100. At this, the HUD stays readable and ten seconds at 640 by 360 take 2 MB.
constexpr float film_quality = 60.0f;

int milliseconds_of(double seconds) { return static_cast<int>(std::lround(seconds * 1000.0)); }

WebPAnimEncoder* new_encoder(int width, int height) {
    WebPAnimEncoderOptions options;
    if (WebPAnimEncoderOptionsInit(&options) == 0) {
        return nullptr;
    }
    // Every frame is a key frame. Otherwise blocks that barely change are kept, and smear behind a moving camera.
    options.kmax = 1;
    return WebPAnimEncoderNew(width, height, &options);
}

}  // namespace

Film::Film(int width, int height) : encoder_(new_encoder(width, height), WebPAnimEncoderDelete) {}

Result<void> Film::add(const Picture& frame, double time) {
    WebPConfig config;
    WebPPicture picture;
    if (!encoder_ || WebPConfigInit(&config) == 0 || WebPPictureInit(&picture) == 0) {
        return Error{"libwebp cannot start a film of this size"};
    }
    config.quality = film_quality;
    picture.use_argb = 1;
    picture.width = frame.width;
    picture.height = frame.height;
    const bool added = WebPPictureImportRGB(&picture, frame.bytes.data(), frame.width * 3) != 0 &&
                       WebPAnimEncoderAdd(encoder_.get(), &picture, milliseconds_of(time), &config) != 0;
    WebPPictureFree(&picture);
    return added ? Result<void>{} : Error{WebPAnimEncoderGetError(encoder_.get())};
}

Result<void> Film::save(const std::string& path, double end) {
    WebPData data{};
    if (WebPAnimEncoderAdd(encoder_.get(), nullptr, milliseconds_of(end), nullptr) == 0 ||
        WebPAnimEncoderAssemble(encoder_.get(), &data) == 0) {
        return Error{path + ": " + WebPAnimEncoderGetError(encoder_.get())};
    }
    const Result<void> saved = io::write_file(path, std::string(data.bytes, data.bytes + data.size));
    WebPDataClear(&data);
    return saved;
}

}  // namespace gambol::app
