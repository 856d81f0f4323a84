from tests.quick.domain.playthroughs.transcripts import PLAYTHROUGHS, path_of, transcript

for name, rules in PLAYTHROUGHS:
    path_of(name, rules).write_text(transcript(name, rules), encoding="utf-8")
    print(f"Wrote {path_of(name, rules).name}")
