"""1080p playback on the kiosk, beside PyAV decoding the same film alone.

    python -m tests.bench.film [SECONDS]      600 by default

The film is a two-second pan over a grainy picture, converted as an upload is, and then looped. The kiosk
plays it in real time at 1920x1080, with sound and subtitles. Times are the processor's, over all threads.

Software GL may be too slow to show every frame, which would flatter the result. So the first 20 seconds are
played again with nothing drawn, and the cost of drawing is also given as it would be for every frame.
"""

import resource
import sys
import tempfile
import time
from fractions import Fraction
from pathlib import Path

from kiosk.devices import environment

FRAME, CLIP, RATE = 1 / 60, 2, 30
RECORD = """
title = "Film"
[[stories]]
id = "s"
title = "Film"
[[stories.passages]]
id = "f"
kind = "film"
file = "film.mp4"
subtitles = [{ language = "en", file = "en.vtt" }]
"""


def make(folder, seconds):
    import av
    import numpy as np

    from collection import playable
    from collection.catalogue import films, transcoding
    from collection.subtitles import Cue, webvtt

    chance = np.random.default_rng(1)
    scene = chance.integers(40, 200, (102, 140), np.uint8).repeat(16, 0).repeat(16, 1)[:1620]
    scene += chance.integers(0, 24, scene.shape, np.uint8)
    with av.open(str(folder / "shot.mov"), "w") as shot:
        options = {"preset": "ultrafast", "crf": "18"}
        video = shot.add_stream("libx264", RATE, options, width=1920, height=1080)
        audio = shot.add_stream("pcm_s16le", 48000, layout="stereo")
        for n in range(CLIP * RATE):
            planes = np.ascontiguousarray(scene[:, 3 * n : 3 * n + 1920])
            planes += chance.integers(0, 6, planes.shape, np.uint8)
            shot.mux(video.encode(av.VideoFrame.from_ndarray(planes, "yuv420p")))
        noise = av.AudioFrame.from_ndarray(chance.integers(-999, 999, (1, CLIP * 96000), np.int16), "s16")
        noise.sample_rate, noise.pts, noise.time_base = 48000, 0, Fraction(1, 48000)
        shot.mux([*video.encode(None), *audio.encode(noise)])
    start = time.process_time()
    films.convert(folder / "shot.mov", folder / "clip.mp4", transcoding.unwatched)
    print(f"converting: {(time.process_time() - start) / CLIP:.1f} s for each second of film")

    film = folder / "film.mp4"
    with av.open(str(film), "w", container_options={"movflags": "+faststart"}) as looped:
        streams = []
        for offset in range(0, seconds, CLIP):
            with av.open(str(folder / "clip.mp4")) as clip:
                streams = streams or [looped.add_stream_from_template(each) for each in clip.streams]
                for packet in clip.demux():
                    if packet.size and 0 <= packet.pts * packet.time_base < CLIP - 0.02:
                        shift = int(offset / packet.time_base)
                        packet.pts, packet.dts = packet.pts + shift, packet.dts + shift
                        packet.stream = streams[packet.stream.index]
                        looped.mux(packet)
    films.seal(film, playable.poster(folder / "clip.mp4"))
    cues = [
        Cue(n, n + 2.5, f"This is subtitle {n}, which is\nof the usual length.") for n in range(0, seconds, 3)
    ]
    (folder / "en.vtt").write_text(webvtt(cues))
    print(f"film: {seconds} s at {8 * film.stat().st_size / seconds / 1e6:.1f} Mbit/s")
    return film


def decoding(film):
    import av

    start = time.process_time()
    with av.open(str(film)) as container:
        container.streams.video[0].thread_type = "AUTO"
        for _ in container.decode():
            pass
    return time.process_time() - start


def software_gl():
    """The processor time of Mesa's own threads, which do a graphics card's work where there is none."""
    stats = [each.read_text() for each in Path("/proc/self/task").glob("*/stat") if each.exists()]
    return (
        sum(sum(map(int, each.rpartition(")")[2].split()[11:13])) for each in stats if "llvmpipe" in each)
        / 100
    )


def megabytes():
    return int(Path("/proc/self/statm").read_text().split()[1]) * resource.getpagesize() / 1e6


def open_kiosk(data):
    from collection.releases.reader import current_release
    from kiosk.devices.display import open_window

    window = open_window((1920, 1080), fullscreen=False)
    from kiosk.app import Kiosk
    from kiosk.operations.loop import freeze_what_stays
    from kiosk.tour.visitor import Visitor

    freeze_what_stays()
    visitor = Visitor(Kiosk(window, current_release(data), "en"))
    visitor.tap("start", "tab:stories", "story:s")
    return visitor


def playing(visitor, seconds, *, draw):
    """The whole time, drawing's share of it, and the share of the frames that were shown."""
    kiosk = visitor.kiosk
    visitor.tap("block:f")
    visitor.let_pictures_arrive()
    kiosk.frame(0)
    playback, memory, shown, latest = kiosk.host.playback, {}, 0, None
    start, drawing, last = time.process_time(), -software_gl(), time.monotonic()
    while playback.is_playing and playback.position < seconds:
        time.sleep(max(0, last + FRAME - time.monotonic()))
        now = time.monotonic()
        kiosk.step(min(now - last, 0.5))
        last, before = now, time.thread_time()
        if draw:
            kiosk.draw()
        drawing += time.thread_time() - before
        shown, latest = shown + (playback.picture.pts != latest), playback.picture.pts
        if (tenth := int(10 * playback.position / seconds)) not in memory:
            memory[tenth] = megabytes()
    whole, drawing = time.process_time() - start, drawing + software_gl()
    if draw:
        print("memory at each tenth, MB:", *(f"{each:.0f}" for each in memory.values()))
    visitor.tap("close")
    return whole, drawing, shown / (seconds * RATE)


def main(seconds):
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        environment.go_offscreen()
        environment.prepare(folder / "caches")
        from collection.opening import open_catalogue
        from tests.catalogue.workshop import write

        files = write(
            folder / "files", {"records/r.toml": RECORD, "exhibitions/e.toml": 'title = "E"\nrecords = ["r"]'}
        )
        film = make(files, seconds)
        with open_catalogue(folder / "data", starter=files):
            pass
        alone = decoding(film)
        visitor, again = open_kiosk(folder / "data"), min(seconds, 20)
        whole, drawing, shown = playing(visitor, seconds, draw=True)
        undrawn, _, sent = playing(visitor, again, draw=False)
        visitor.kiosk.close()
    rest = undrawn * seconds / again / alone
    print(f"PyAV decoding alone: {alone:.2f} s. The aim is at most 2 times that")
    print(f"the kiosk, whole: {whole:.2f} s, {whole / alone:.2f} times, showing {shown:.0%} of the frames")
    print(f"  of which drawing{', in software' if software_gl() else ''}: {drawing:.2f} s")
    print(f"all but drawing: {rest:.2f} times, uploading {sent:.0%} of the frames")
    print(f"whole, if every frame were drawn: {rest + drawing / shown / alone:.2f} times")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 600)
