"""Writes values.json: what Python's transformers gives for the inputs of reference.test.ts.

Needs torch, transformers, sentencepiece, protobuf and pillow, and ffmpeg on PATH.
"""
import json
import subprocess
from pathlib import Path

import numpy as np
import torch
import transformers as hub
from PIL import Image

HERE = Path(__file__).parent
TEXTS = ["A red bus, on a bridge!", "l'été à Lisboa: 東京タワー", "dog"]
PAIRS = [["how do I change the text colour?", "Select the text, then pick a new colour from the swatch."],
         ["how do I change the text colour?", "The boats come back to the harbour every evening."]]
QUESTION = "When do the boats come back?"
LINES = ["Maria: We mend the nets at noon.", "Tom: The boats come back every evening, at 6 o’clock.", "It’s a naïve plan."]
# The last premise is long enough for distances that share a row of the model's table.
CLAIMS = [[LINES[1], "The boats never come back."], [LINES[0], "Someone works with nets."], [LINES[1], "The boats are blue."],
          [" ".join([LINES[1]] + [LINES[0]] * 16), "Boats return at six."]]
KEPT = 128  # the first numbers of each vector tell as much as all of them

torch.set_grad_enabled(False)
kept = lambda tensor: [round(value, 4) for value in tensor.flatten()[:KEPT].tolist()]


def scene(width, height):
    """A sun over striped ground, under a sky that darkens upwards."""
    y, x = np.mgrid[:height, :width]
    u, v = x / width, y / height
    sky = np.stack([60 + 100 * v, 120 + 100 * v, 230 + 0 * v], -1)
    ground = np.where((np.floor(u * 8) % 2 == 0)[..., None], [40, 130, 50], [150, 120, 40])
    picture = np.where((v > 0.7)[..., None], ground, sky)
    return Image.fromarray(np.where(((u - 0.3) ** 2 + (v - 0.3) ** 2 < 0.02)[..., None], [250, 210, 40], picture).astype("uint8"))


name = "google/siglip-base-patch16-224"
siglip, processor = hub.AutoModel.from_pretrained(name), hub.AutoProcessor.from_pretrained(name)
picture = lambda *size: kept(siglip.get_image_features(**processor(images=scene(*size), return_tensors="pt")))
caption_ids = processor(text=TEXTS, padding="max_length", return_tensors="pt").input_ids
values = {"texts": TEXTS, "pairs": PAIRS, "picture": picture(224, 224), "widePicture": picture(640, 360),
          "captionIds": caption_ids.tolist(), "captions": [kept(row) for row in siglip.get_text_features(caption_ids)]}

name = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
model, tokenizer = hub.AutoModel.from_pretrained(name), hub.AutoTokenizer.from_pretrained(name)
values["sentenceIds"] = [tokenizer(text).input_ids for text in TEXTS]
values["sentences"] = [kept(model(torch.tensor([ids])).last_hidden_state.mean(1)) for ids in values["sentenceIds"]]

name = "cross-encoder/ms-marco-MiniLM-L6-v2"
model, tokenizer = hub.AutoModelForSequenceClassification.from_pretrained(name), hub.AutoTokenizer.from_pretrained(name)
values["pairIds"] = [tokenizer(*pair).input_ids for pair in PAIRS]
values["pairLogits"] = [kept(model(**tokenizer(*pair, return_tensors="pt")).logits)[0] for pair in PAIRS]

name = "deepset/tinyroberta-squad2"
model, tokenizer = hub.AutoModelForQuestionAnswering.from_pretrained(name), hub.AutoTokenizer.from_pretrained(name)
text = "".join(" " + line for line in LINES)
asked = tokenizer(QUESTION, text, return_tensors="pt")
marks = model(**asked)
starts, ends = marks.start_logits[0], marks.end_logits[0]
spans = starts[:, None] + ends[None] - starts[0] - ends[0]  # each answer's log odds against there being none


def odds_within(line):
    first, last = (asked.char_to_token(text.index(line) + at, sequence_index=1) for at in (0, len(line) - 1))
    return torch.stack([spans[i, j] for i in range(first, last + 1) for j in range(i, last + 1)]).logsumexp(0)


values |= {"question": QUESTION, "lines": LINES, "lineOdds": kept(torch.stack([odds_within(line) for line in LINES]))}

name = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
model, tokenizer = hub.AutoModelForSequenceClassification.from_pretrained(name), hub.AutoTokenizer.from_pretrained(name)
values["claims"] = CLAIMS
values["claimChances"] = [kept(model(**tokenizer(*claim, return_tensors="pt")).logits.softmax(-1)) for claim in CLAIMS]

name = "openai/whisper-tiny"
model, processor = hub.WhisperForConditionalGeneration.from_pretrained(name), hub.AutoProcessor.from_pretrained(name)
sound = subprocess.run(["ffmpeg", "-v", "error", "-i", HERE.parent / "voices/bridge.opus", "-ar", "16000", "-ac", "1", "-f", "f32le", "-"],
                       check=True, stdout=subprocess.PIPE).stdout
features = processor(np.frombuffer(sound, "float32"), sampling_rate=16000, return_tensors="pt").input_features
heard = model.model.encoder(features).last_hidden_state
spoken = model.generate(features, language="en", return_token_timestamps=True)
values |= {"melOfFrame50": kept(features[0, :, 50]),
           "heardValues": kept(model.model.decoder.layers[0].encoder_attn.v_proj(heard)[0, 50:52, :64]),
           "transcript": processor.decode(spoken["sequences"][0], skip_special_tokens=True)}
(HERE / "values.json").write_text(json.dumps(values, ensure_ascii=False) + "\n")
