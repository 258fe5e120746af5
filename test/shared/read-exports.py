"""Reads exports with other people's readers. Takes [{path, reader, rate?}] on standard input, and prints
for each the clips that an editor would show: their file, first and last source frame, and place."""

import json
import math
import sys
from fractions import Fraction
from urllib.parse import unquote, urlsplit

import opentimelineio as otio
import pycmx
import srt
import webvtt
from lxml import etree
from timecode import Timecode


def exact_rate(rate):
    return Fraction(rate).limit_denominator(1001)


def seconds(time):
    return Fraction(time.value).limit_denominator(1001) / exact_rate(time.rate)


def path_of(url):
    if not url.startswith("file:"):
        return url
    parts = urlsplit(url)
    path = unquote(parts.path)
    if parts.netloc not in ("", "localhost"):
        return "\\\\" + parts.netloc + path.replace("/", "\\")
    return path[1:].replace("/", "\\") if path[2] == ":" else path


def shown(start, length, source_rate, step):
    """At each of the sequence's frames, `step` apart, an editor shows the source frame then current."""
    return {"first": math.floor(start * source_rate), "last": math.floor((start + length - step) * source_rate)}


def otio_tracks(timeline, describe):
    return {
        kind: [[describe(clip) for clip in track if isinstance(clip, otio.schema.Clip)] for track in tracks]
        for kind, tracks in (("picture", timeline.video_tracks()), ("sound", timeline.audio_tracks()))
    }


def read_linked(path, adapter):
    timeline = otio.adapters.read_from_file(path, adapter)
    sequence_step = 1 / exact_rate(timeline.global_start_time.rate)

    def describe(clip):
        whole = clip.media_reference.available_range
        rate = exact_rate(whole.duration.rate)
        start = seconds(clip.source_range.start_time) - seconds(whole.start_time)
        # The reader adds the timecode in floating point, on a grid that may not be the file's.
        step = sequence_step if adapter == "fcp_xml" else 1 / rate
        start = round(start / step) * step
        return {
            "file": path_of(clip.media_reference.target_url),
            "origin": round(seconds(whole.start_time) * rate),
            "position": round(clip.range_in_parent().start_time.to_seconds(), 4),
            "markers": [marker.name for marker in clip.markers],
            **shown(start, seconds(clip.source_range.duration), rate, step),
        }

    return otio_tracks(timeline, describe)


def read_edl_with_otio(path, rate):
    with open(path, encoding="utf-8") as file:
        timeline = otio.adapters.read_from_string(file.read(), "cmx_3600", rate=rate)

    def describe(clip):
        assert not clip.effects, "a clip plays at its own speed"
        first = round(clip.source_range.start_time.value)
        return {"file": clip.name, "first": first, "last": first + round(clip.duration().value) - 1}

    return otio_tracks(timeline, describe)


def edits_of(path):
    with open(path, encoding="utf-8") as file:
        return [edit for event in pycmx.parse_cmx3600(file).events for edit in event.edits]


def read_edl_with_pycmx(path, rate):
    def frames(label):
        return Timecode(f"{rate:.3f}".rstrip("0").rstrip("."), label, force_non_drop_frame=";" not in label).frames - 1

    def describe(edit):
        first, out = frames(edit.source_in), frames(edit.source_out)
        assert out - first == frames(edit.record_out) - frames(edit.record_in), "a clip plays at its own speed"
        return {
            "file": edit.clip_name,
            "reel": edit.source,
            "channels": len(list(edit.channels.channels)),
            "first": first,
            "last": out - 1,
        }

    return {"picture": [[describe(edit) for edit in edits_of(path) if edit.channels.video]], "sound": []}


def read_fcpxml(path):
    """No published reader handles version 1.10, so this follows Apple's description of it."""
    root = etree.parse(path).getroot()
    resources = {each.get("id"): each for each in root.find("resources")}

    def time(element, name):
        return Fraction(element.get(name).removesuffix("s"))

    sequence = root.find(".//sequence")
    step = time(resources[sequence.get("format")], "frameDuration")
    reached = time(sequence, "tcStart")
    clips = []
    for clip in sequence.find("spine"):
        asset = resources[clip.get("ref")]
        frame = resources.get(asset.get("format"), {}).get("frameDuration")
        start, length = time(clip, "start") - time(asset, "start"), time(clip, "duration")
        assert time(clip, "offset") == reached, "clips follow one another"
        assert (length / step).denominator == 1, "a clip lasts whole frames of the sequence"
        assert clip.tag == "video" or 0 <= start <= time(asset, "duration") - length, "a clip fits its asset"
        if frame:
            rate = 1 / Fraction(frame.removesuffix("s"))
            assert (start * rate).denominator == 1, "a clip starts on a frame of its file"
            clips.append(
                {
                    "file": path_of(asset.find("media-rep").get("src")),
                    "origin": round(time(asset, "start") * rate),
                    "markers": [marker.get("value") for marker in clip.findall("marker")],
                    **shown(start, length, rate, step),
                }
            )
        reached += length
    assert reached - time(sequence, "tcStart") == time(sequence, "duration")
    return {"picture": [clips], "sound": []}


def read_srt(path):
    with open(path, encoding="utf-8") as file:
        return [[cue.start.total_seconds(), cue.content] for cue in srt.parse(file.read())]


READERS = {
    "otio": lambda path: read_linked(path, "otio_json"),
    "fcp_xml": lambda path: read_linked(path, "fcp_xml"),
    "cmx_3600": read_edl_with_otio,
    "pycmx": read_edl_with_pycmx,
    "fcpxml": read_fcpxml,
    "srt": read_srt,
    "webvtt": lambda path: [[cue.start, cue.voice, cue.text] for cue in webvtt.read(path)],
}

json.dump([READERS[request.pop("reader")](**request) for request in json.load(sys.stdin.buffer)], sys.stdout)
