#include <sndfile.h>

#include <algorithm>
#include <cstdio>
#include <mutex>
#include <shared_mutex>

#include "base/cancel.h"
#include "io/audio/decoder.h"
#include "io/audio/header.h"
#include "memory/buffer.h"

namespace mess::io {
namespace {

/// The part of an input that libsndfile sees as a file.
struct InputWindow {
  const AudioInput& input;
  Index offset = 0;
  Index size = input.size();
  Index unknown_size_at = -1;  ///< where four bytes read as 0xFF
  Index at = 0;

  Index seek(Index distance, int whence) {
    const Index from = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? at : size;
    return at = std::clamp(distance, -from, Index{1} << 60) + std::min(from, Index{1} << 60);
  }

  Index read(char* to, Index count) noexcept {
    Index got = 0;
    try {
      got = input.read(offset + at, std::min(count, size - at), to);
    } catch (...) {
      return 0;  // nothing may be thrown through C, and the samples will be missed
    }
    for (Index i = 0; unknown_size_at >= 0 && i < 4; ++i) {
      if (const Index place = unknown_size_at + i - at; place >= 0 && place < got) {
        to[place] = '\xFF';
      }
    }
    at += got;
    return got;
  }

  SNDFILE* open(SF_INFO& info) {
    using Self = InputWindow*;
    SF_VIRTUAL_IO access{
        [](void* self) { return static_cast<Self>(self)->size; },
        [](Index by, int whence, void* self) { return static_cast<Self>(self)->seek(by, whence); },
        [](void* to, Index count, void* self) {
          return static_cast<Self>(self)->read(static_cast<char*>(to), count);
        },
        nullptr, [](void* self) { return static_cast<Self>(self)->at; }};
    at = 0;
    return sf_open_virtual(&access, SFM_READ, &info, this);
  }
};

class SndfileDecoder : public Decoder {
 public:
  /// `stated` describes samples without a header, or is all zeros.
  SndfileDecoder(const InputWindow& window, const SF_INFO& stated, std::string& refusal)
      : window_(window), stated_(stated) {
    refusal = rewind();
    if (!sound_) {
      return;
    }
    // libsndfile would read these short without a word.
    constexpr std::array samplers{SF_FORMAT_AVR, SF_FORMAT_WVE, SF_FORMAT_XI, SF_FORMAT_MPC2K,
                                  SF_FORMAT_SDS};
    require(std::ranges::count(samplers, container()) == 0, Fault::format, window_.input.name(),
            " has the format of a sampler or an organiser: convert it with sndfile-convert");
    frames_ = info_.frames;
    if (container() == SF_FORMAT_FLAC && frames_ == SF_COUNT_MAX) {  // it was streamed
      skip_to(SF_COUNT_MAX);
      frames_ = sf_error(sound_.get()) != 0 ? SF_COUNT_MAX : next_;
      rewind();
    }
    require(frames_ != SF_COUNT_MAX, Fault::format, window_.input.name(),
            " is truncated or damaged: it has no proper end");
    require_plausible(window_.input, {info_.samplerate, info_.channels, frames_});
  }

  AudioShape shape() const override { return {info_.samplerate, info_.channels, frames_}; }
  bool shows_truncation_at_end() const override { return container() == SF_FORMAT_FLAC; }

  bool is_unbounded() const override {
    const int coding = info_.format & SF_FORMAT_SUBMASK;
    return coding == SF_FORMAT_FLOAT || coding == SF_FORMAT_DOUBLE || coding >= SF_FORMAT_VORBIS;
  }

  void read(Index first, Index count, float* to) override {
    move_to(first);
    while (next_ >= first && next_ < first + count &&
           take(first + count - next_, to + (next_ - first) * info_.channels)) {
    }
    if (next_ < first + count) {
      require_frames(window_.input, next_, frames_);
    }
    if (next_ == frames_ && container() == SF_FORMAT_FLAC) {
      require_no_more_flac();
    }
  }

 private:
  int container() const { return info_.format & SF_FORMAT_TYPEMASK; }

  /// Returns the reason if it fails.
  std::string rewind() {
    // The reason for a failure lies in one variable for the whole process, so ask again alone.
    static std::shared_mutex opening;
    const auto attempt = [&] {
      sound_.reset();
      info_ = stated_;
      sound_.reset(window_.open(info_));
      return sound_ != nullptr;
    };
    next_ = 0;
    if (const std::shared_lock together(opening); attempt()) {
      return "";
    }
    const std::unique_lock alone(opening);
    return attempt()
               ? ""
               : text(sf_strerror(nullptr), sf_error(nullptr) == SF_ERR_UNRECOGNISED_FORMAT
                                                ? " Samples without a header must be converted, or "
                                                  "given to \"form read\" with -encoding and -rate."
                                                : "");
  }

  /// libsndfile ends a FLAC file where its header says, whatever follows.
  void require_no_more_flac() const {
    using namespace std::string_view_literals;
    constexpr Index read_ahead = 65536;
    const std::string near =
        window_.input.at(std::max<Index>(window_.at - read_ahead, 0), 2 * read_ahead);
    const std::size_t own =
        window_.at <= read_ahead + tag_length(window_.input, 0) ? near.find("fLaC") + 1 : 0;
    require(near.find("fLaC\0\0\0\x22"sv, own) == std::string::npos, Fault::format,
            window_.input.name(), " has another FLAC file after its first ", frames_,
            " samples: join them with sox, not with cat");
  }

  /// Stops short if the input does.
  void move_to(Index frame) {
    if (frame == next_) {
      return;
    }
    // A lossy decoder gives other samples after a seek, and Vorbis may land in the wrong place.
    const bool seeks =
        info_.seekable != 0 && container() != SF_FORMAT_MPEG && container() != SF_FORMAT_OGG;
    if (seeks && sf_seek(sound_.get(), frame, SEEK_SET) == frame) {
      next_ = frame;
      return;
    }
    if (seeks || frame < next_) {
      rewind();
    }
    skip_to(frame);
  }

  void skip_to(Index frame) {
    const Index piece = divide_up(Index{65536}, info_.channels);
    Buffer<float> scratch(piece, info_.channels);
    while (next_ < frame && take(std::min(piece, frame - next_), scratch.data())) {
      check_cancelled();
    }
  }

  bool take(Index count, float* to) {
    const Index got = sf_readf_float(sound_.get(), to, count);
    next_ += std::max<Index>(got, 0);
    return got > 0;
  }

  InputWindow window_;
  SF_INFO stated_;
  SF_INFO info_{};
  Index frames_ = 0;
  Index next_ = 0;
  std::unique_ptr<SNDFILE, int (*)(SNDFILE*)> sound_{nullptr, sf_close};
};

int sndfile_coding(const SampleLayout& layout) {
  constexpr std::array widths{SF_FORMAT_PCM_S8, SF_FORMAT_PCM_16, SF_FORMAT_PCM_24,
                              SF_FORMAT_PCM_32};
  const std::array codings{widths.at(layout.sample_bytes - 1), SF_FORMAT_FLOAT, SF_FORMAT_ULAW,
                           SF_FORMAT_ALAW};
  return codings.at(static_cast<std::size_t>(layout.coding));
}

}  // namespace

std::unique_ptr<Decoder> open_sndfile(const AudioInput& input, std::string& refusal) {
  InputWindow window{input};
  const std::optional<Extent> audio = audio_extent(input);
  if (audio && audio->is_streamed && input.at(0, 4) == "RIFF") {
    window.unknown_size_at = audio->offset - 4;  // libsndfile would believe a size of 0
  }
  auto decoder = std::make_unique<SndfileDecoder>(window, SF_INFO{}, refusal);
  return refusal.empty() ? std::move(decoder) : nullptr;
}

std::unique_ptr<Decoder> open_sndfile(const AudioInput& input, const SampleLayout& layout) {
  const int order = layout.big_endian ? SF_ENDIAN_BIG : SF_ENDIAN_LITTLE;
  std::string refusal;
  auto decoder = std::make_unique<SndfileDecoder>(
      InputWindow{input, layout.offset, layout.shape.frames * layout.frame_bytes()},
      SF_INFO{0, static_cast<int>(layout.shape.rate), static_cast<int>(layout.shape.channels),
              SF_FORMAT_RAW | sndfile_coding(layout) | order, 0, 0},
      refusal);
  require(refusal.empty(), Fault::format, "cannot read ", input.name(), " as audio: ", refusal);
  return decoder;
}

}  // namespace mess::io
