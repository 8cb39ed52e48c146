// FFmpeg's libraries take longer to load than all else together, so they load when a file first
// needs them. They see that file's bytes through callbacks, and can open nothing themselves.
#include <cmath>
#include <map>

extern "C" {
#include <libavcodec/avcodec.h>
#include <libavformat/avformat.h>
#include <libavutil/avstring.h>
}

#include "base/cancel.h"
#include "base/loaded.h"
#include "io/audio/clip.h"
#include "memory/buffer.h"
#include "mx/arrays/shape.h"

namespace mess::io {
namespace {

constexpr const char* ffmpeg_file = "libavformat.so." AV_STRINGIFY(LIBAVFORMAT_VERSION_MAJOR);

/// Containers that hold their own audio: no playlists, and none without a header to know it by.
constexpr const char* ffmpeg_formats =
    "mov,matroska,ogg,mp3,aac,amr,asf,avi,flv,mpeg,mpegts,wav,w64,aiff,caf,au,ac3,eac3,wv,ape,tta,"
    "shn";

/// Null if it is not installed. It brings libavcodec and libavutil with it.
void* ffmpeg_library() {
  static void* const library = dlopen(ffmpeg_file, RTLD_LAZY | RTLD_LOCAL);
  return library;
}

#define FFMPEG(name) LOADED_FUNCTION(ffmpeg_library(), name)

struct FreeFfmpeg {
  void operator()(AVIOContext* bytes) const {
    FFMPEG(av_free)(bytes->buffer);
    FFMPEG(avio_context_free)(&bytes);
  }
  void operator()(AVFormatContext* format) const { FFMPEG(avformat_close_input)(&format); }
  void operator()(AVCodecContext* codec) const { FFMPEG(avcodec_free_context)(&codec); }
  void operator()(AVPacket* packet) const { FFMPEG(av_packet_free)(&packet); }
  void operator()(AVFrame* frame) const { FFMPEG(av_frame_free)(&frame); }
};
template <class T>
using Owned = std::unique_ptr<T, FreeFfmpeg>;

template <class T>
T* allocated(T* object) {
  require(object != nullptr, Fault::limit, "out of memory");
  return object;
}

template <class Sample>
void convert_samples(const AVFrame& frame, int channel, double zero, double scale, float* to) {
  const bool planar = FFMPEG(av_sample_fmt_is_planar)(AVSampleFormat(frame.format)) != 0;
  const auto* from = reinterpret_cast<const Sample*>(frame.extended_data[planar ? channel : 0]);
  const Index stride = planar ? 1 : frame.ch_layout.nb_channels;
  for (Index n = 0; n < frame.nb_samples; ++n) {
    to[n] = static_cast<float>(
        (static_cast<double>(from[n * stride + (planar ? 0 : channel)]) - zero) * scale);
  }
}

Clip clip_of(const AVFrame& frame) {
  Clip clip;
  for (int c = 0; c < frame.ch_layout.nb_channels; ++c) {
    float* to =
        clip.emplace_back(frame.nb_samples, 1, Type::f32, frame.sample_rate).writable_row<float>();
    switch (FFMPEG(av_get_packed_sample_fmt)(AVSampleFormat(frame.format))) {
      case AV_SAMPLE_FMT_U8: convert_samples<std::uint8_t>(frame, c, 128, 0x1p-7, to); break;
      case AV_SAMPLE_FMT_S16: convert_samples<std::int16_t>(frame, c, 0, 0x1p-15, to); break;
      case AV_SAMPLE_FMT_S32: convert_samples<std::int32_t>(frame, c, 0, 0x1p-31, to); break;
      case AV_SAMPLE_FMT_S64: convert_samples<std::int64_t>(frame, c, 0, 0x1p-63, to); break;
      case AV_SAMPLE_FMT_DBL: convert_samples<double>(frame, c, 0, 1, to); break;
      default: convert_samples<float>(frame, c, 0, 1, to);
    }
  }
  return clip;
}

/// In a pause, AMR sends frames of comfort noise or of no data, which FFmpeg's decoders refuse.
std::optional<Matrix> amr_pause(const AVCodecContext& codec, const AVPacket* packet) {
  const bool is_wide = codec.codec_id == AV_CODEC_ID_AMR_WB;
  if ((!is_wide && codec.codec_id != AV_CODEC_ID_AMR_NB) || packet == nullptr ||
      packet->size == 0 || (packet->data[0] >> 3 & 15) < (is_wide ? 9 : 8)) {
    return std::nullopt;
  }
  return Matrix::filled(is_wide ? 320 : 160, 1, 0, Type::f32).with_rate(is_wide ? 16000 : 8000);
}

/// One pass over a container, which decodes all of its audio.
class Demuxer {
 public:
  explicit Demuxer(const AudioInput& input) : input_(input) {
    [[maybe_unused]] static const bool logs_here = (FFMPEG(av_log_set_callback)(log), true);
    constexpr int room = 32768;
    auto* buffer = static_cast<unsigned char*>(allocated(FFMPEG(av_malloc)(room)));
    bytes_.reset(allocated(FFMPEG(avio_alloc_context)(buffer, room, 0, this, read, nullptr, seek)));
    current = this;
  }
  Demuxer(const Demuxer&) = delete;
  Demuxer& operator=(const Demuxer&) = delete;
  ~Demuxer() { current = nullptr; }

  /// Returns false if the format is unknown.
  bool open() {
    const AVInputFormat* kind = nullptr;
    if (FFMPEG(av_probe_input_buffer2)(bytes_.get(), &kind, "", nullptr, 0, 0) <
            AVPROBE_SCORE_RETRY ||
        FFMPEG(av_match_list)(kind->name, ffmpeg_formats, ',') <= 0) {
      return false;
    }
    AVFormatContext* format = allocated(FFMPEG(avformat_alloc_context)());
    format->pb = bytes_.get();
    format->io_open = [](AVFormatContext*, AVIOContext**, const char*, int, AVDictionary**) {
      return AVERROR(EPERM);
    };
    require(FFMPEG(avformat_open_input)(&format, "", kind, nullptr) >= 0, Fault::format,
            input_.name(), " is truncated or damaged: FFmpeg cannot read its header");
    format_.reset(format);
    for (AVStream* stream : std::span(format->streams, format->nb_streams)) {
      if (stream->codecpar->codec_type == AVMEDIA_TYPE_VIDEO) {
        stream->discard = AVDISCARD_ALL;
      }
    }
    stumbled_ = false;
    return true;
  }

  Clip decode() {
    const Owned<AVPacket> packet(allocated(FFMPEG(av_packet_alloc)()));
    int status = 0;
    while ((status = FFMPEG(av_read_frame)(format_.get(), packet.get())) >= 0) {
      check_cancelled();
      if (Track& track = track_of(packet->stream_index); track.codec) {
        stumbled_ =
            stumbled_ || (packet->flags & AV_PKT_FLAG_CORRUPT) != 0 || follows_gap(track, *packet);
        reached_ = stumbled_ ? reached_ : std::max<Index>(reached_, packet->pos + packet->size);
        decode(track, packet.get());
      }
      FFMPEG(av_packet_unref)(packet.get());
    }
    stumbled_ = stumbled_ || status != AVERROR_EOF;
    Clip channels;
    for (auto& [index, track] : tracks_) {
      if (track.codec) {
        decode(track, nullptr);
      }
      if (!track.frames.empty()) {
        const Clip more = finished(track, *format_->streams[index]);
        channels.insert(channels.end(), more.begin(), more.end());
      }
    }
    require(!channels.empty(), Fault::format, input_.name(),
            " has no sound that FFmpeg can decode");
    return channels;
  }

 private:
  struct Track {
    Owned<AVCodecContext> codec;  ///< null unless it is audio
    std::vector<Clip> frames;
    double seconds = 0;
    double seconds_before_damage = 0;
    double lead = HUGE_VAL;  ///< of the last packet's time over the sound before it
  };

  /// What may be lost at the very end, where a recorder stopped within a packet.
  static constexpr double slack_seconds = 0.1;
  static constexpr Index slack_bytes = 65536;

  static inline thread_local Demuxer* current = nullptr;

  /// A demuxer passes over damage, and says so only in its log.
  static void log(void* source, int level, const char* format, va_list values) {
    if (current == nullptr) {
      FFMPEG(av_log_default_callback)(source, level, format, values);
    } else if (level <= AV_LOG_ERROR && source == current->format_.get()) {
      current->stumbled_ = true;
    }
  }

  static int read(void* opaque, std::uint8_t* to, int most) noexcept {
    auto& self = *static_cast<Demuxer*>(opaque);
    try {
      const Index got = self.input_.read(self.at_, most, to);
      self.at_ += got;
      return got > 0 ? static_cast<int>(got) : AVERROR_EOF;
    } catch (...) {
      return AVERROR(EIO);
    }
  }

  /// FFmpeg itself turns SEEK_CUR into SEEK_SET.
  static std::int64_t seek(void* opaque, std::int64_t to, int whence) noexcept {
    auto& self = *static_cast<Demuxer*>(opaque);
    return whence == AVSEEK_SIZE ? self.input_.size() : whence == SEEK_SET ? self.at_ = to : -1;
  }

  Track& track_of(int index) {
    const auto [entry, is_new] = tracks_.try_emplace(index);
    const AVStream& stream = *format_->streams[index];
    const AVCodec* codec = is_new && stream.codecpar->codec_type == AVMEDIA_TYPE_AUDIO
                               ? FFMPEG(avcodec_find_decoder)(stream.codecpar->codec_id)
                               : nullptr;
    if (codec != nullptr) {
      Owned<AVCodecContext> context(allocated(FFMPEG(avcodec_alloc_context3)(codec)));
      context->pkt_timebase = stream.time_base;
      context->err_recognition = AV_EF_CRCCHECK | AV_EF_EXPLODE;
      require(FFMPEG(avcodec_parameters_to_context)(context.get(), stream.codecpar) >= 0 &&
                  FFMPEG(avcodec_open2)(context.get(), codec, nullptr) >= 0,
              Fault::format, input_.name(), " is damaged: FFmpeg cannot start its ", codec->name,
              " decoder");
      // The demuxer counts its padding at this rate, which for Opus is not the header's.
      stream.codecpar->sample_rate = context->sample_rate;
      entry->second.codec = std::move(context);
    }
    return entry->second;
  }

  /// MPEG's streams are made to ride out losses, which show only in their times. Elsewhere a gap
  /// may be a pause.
  bool follows_gap(Track& track, const AVPacket& packet) const {
    if (!std::string_view(format_->iformat->name).starts_with("mpeg") ||
        packet.pts == AV_NOPTS_VALUE) {
      return false;
    }
    const double time =
        static_cast<double>(packet.pts) * av_q2d(format_->streams[packet.stream_index]->time_base);
    return time - track.seconds - std::exchange(track.lead, time - track.seconds) >
           2 * slack_seconds;
  }

  /// With no packet, takes what the decoder still holds.
  void decode(Track& track, const AVPacket* packet) {
    if (const std::optional<Matrix> pause = amr_pause(*track.codec, packet)) {
      keep(track, {*pause});
      return;
    }
    int status = FFMPEG(avcodec_send_packet)(track.codec.get(), packet);
    while (status >= 0 &&
           (status = FFMPEG(avcodec_receive_frame)(track.codec.get(), frame_.get())) >= 0) {
      require_plausible(input_, {frame_->sample_rate, frame_->ch_layout.nb_channels, 0});
      keep(track, clip_of(*frame_));
    }
    stumbled_ = stumbled_ || (status != AVERROR(EAGAIN) && status != AVERROR_EOF);
  }

  void keep(Track& track, Clip frame) {
    held_bytes_ += static_cast<double>(frame[0].bytes() * std::ssize(frame));
    require(held_bytes_ < 1e4 * static_cast<double>(input_.size()) + 1e8, Fault::format,
            input_.name(), " is damaged: it decodes to more audio than any such file holds");
    track.seconds += static_cast<double>(frame[0].rows()) / frame[0].rate();
    track.seconds_before_damage = stumbled_ ? track.seconds_before_damage : track.seconds;
    track.frames.push_back(std::move(frame));
  }

  /// The track's channels, if they are whole, without the padding of its last packet.
  Clip finished(Track& track, const AVStream& stream) const {
    const double own = static_cast<double>(stream.duration) * av_q2d(stream.time_base);
    const double stated = own > 0 ? own : static_cast<double>(format_->duration) / AV_TIME_BASE;
    const double sound = track.seconds_before_damage;
    const bool is_whole =
        stated > 0 ? sound >= stated - slack_seconds : reached_ >= input_.size() - slack_bytes;
    require(!stumbled_ || (is_whole && track.seconds - sound <= slack_seconds), Fault::format,
            input_.name(), " is truncated or damaged after ", std::round(100 * sound) / 100, " s",
            stated > 0 ? text(" of the ", stated, " s that its header promises") : "");
    // Of a WMA file's losses FFmpeg logs nothing, and of one that is cut short it gives no length.
    require(std::string_view(format_->iformat->name) != "asf" || format_->nb_streams > 1 ||
                (own > 0 && sound > own - 2 * slack_seconds),
            Fault::format, input_.name(), " is truncated or damaged: it holds only ", sound, " s");
    Clip clip = in_sequence(std::exchange(track.frames, {}));
    if (own > 0 && own < track.seconds && own > track.seconds - 2048 / clip[0].rate()) {
      for (Matrix& channel : clip) {
        channel = mx::rows(channel, 0,
                           std::min<Index>(channel.rows(), std::llround(own * channel.rate())));
      }
    }
    return clip;
  }

  const AudioInput& input_;
  Index at_ = 0;
  Index reached_ = 0;  ///< the end of the last sound packet
  bool stumbled_ = false;
  double held_bytes_ = 0;
  Owned<AVIOContext> bytes_;
  Owned<AVFormatContext> format_;
  Owned<AVFrame> frame_{allocated(FFMPEG(av_frame_alloc)())};
  std::map<int, Track> tracks_;
};

}  // namespace

Clip decode_with_ffmpeg(const AudioInput& input, std::string_view refusal) {
  require(ffmpeg_library() != nullptr, Fault::io, "cannot read ", input.name(),
          " without FFmpeg, whose ", ffmpeg_file,
          " cannot be loaded: install the package ffmpeg. Without it: ", refusal);
  Demuxer demuxer(input);
  require(demuxer.open(), Fault::format, "cannot read ", input.name(), " as audio: ", refusal);
  return demuxer.decode();
}

}  // namespace mess::io
