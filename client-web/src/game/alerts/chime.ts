const NOTES_HZ = [660, 880];
const NOTE_SECONDS = 0.12;

let audio: AudioContext | undefined;

/** Browsers allow sound only from a context that was started by a tap or a key. */
export function unlockChime(): void {
  audio ??= new AudioContext();
  void audio.resume();
}

export function chime(): void {
  if (audio?.state !== "running") return;
  for (const [index, frequency] of NOTES_HZ.entries()) {
    const start = audio.currentTime + index * NOTE_SECONDS;
    const tone = new OscillatorNode(audio, { frequency });
    const volume = new GainNode(audio, { gain: 0 });
    volume.gain.setTargetAtTime(0.2, start, 0.005);
    volume.gain.setTargetAtTime(0, start + 0.04, 0.08);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 0.6);
  }
}
