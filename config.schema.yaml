# Checks the settings after the preset and the defaults of readers and data sets are filled in.
$schema: https://json-schema.org/draft/2020-12/schema
type: object
additionalProperties: false
properties:
  preset: {type: string}
  results_dir: {type: [string, "null"]}
  data_dir: {type: [string, "null"]}
  seed: {type: integer, minimum: 0}
  device: {enum: [auto, cpu, cuda]}
  slurm:
    type: object
    additionalProperties: false
    properties:
      account: &text_or_null {type: [string, "null"]}
      partition: *text_or_null
      gpu_partition: *text_or_null
      gpu_type: *text_or_null
  readers:
    type: object
    minProperties: 1
    propertyNames: &name {pattern: "^[A-Za-z0-9][A-Za-z0-9_.-]*$"}
    additionalProperties: &reader
      type: object
      additionalProperties: false
      required: [model]
      properties:
        model: &text {type: string, minLength: 1}
        revision: {type: [string, "null"]}
        backend: {enum: [onnx, torch]}
        precision: {enum: [int8, float32, float16, bfloat16]}
        abstain: {type: [boolean, "null"]}
        window: &count {type: integer, minimum: 1}
        overlap: &count_or_zero {type: integer, minimum: 0}
        max_question_tokens: *count
        max_answer_tokens: *count
        fine_tune:
          type: object
          additionalProperties: false
          properties:
            datasets: {type: array, uniqueItems: true, items: *text}
            epochs: {type: number, minimum: 0}
            learning_rate: &positive {type: number, exclusiveMinimum: 0}
            batch: *count
            warmup: {type: number, minimum: 0, exclusiveMaximum: 1}
            weight_decay: {type: number, minimum: 0}
            precision: {enum: [auto, float32, float16, bfloat16]}
            gpus: *count
            device_batch: *count
            checkpoint_steps: *count
  reader_defaults: *reader
  datasets:
    type: object
    propertyNames: *name
    additionalProperties: &dataset
      type: object
      additionalProperties: false
      properties:
        path: *text
        downloads:
          type: array
          minItems: 1
          items:
            type: object
            additionalProperties: false
            required: [url, sha256]
            properties:
              url: {type: string, pattern: "^https?://"}
              sha256: {type: string, pattern: "^[0-9a-f]{64}$"}
        huggingface:
          type: object
          additionalProperties: false
          required: [name, split]
          properties: {name: *text, split: *text, config: *text, revision: *text}
        attack: *text
        of: *text
        moved:
          type: object
          additionalProperties: false
          required: [from, to]
          properties: {from: *text, to: {enum: [front, middle]}}
        role: {enum: [train, held_out, probe, reader_only, fine_tuning]}
        weight: *positive
        cap: {type: [integer, "null"], minimum: 1}
        shards: {type: integer, minimum: 1, maximum: 1000}
        columns:
          type: object
          additionalProperties: false
          properties:
            id: *text
            question: *text
            context: *text
            answers: *text
            answer_start: *text
            title: *text
        addsent: {type: boolean}
        hardest_of: *count
        note: {type: string}
  dataset_defaults: *dataset
  original: *text
  train_share: {type: number, exclusiveMinimum: 0, exclusiveMaximum: 1}
  attacks:
    type: object
    additionalProperties: false
    properties: {rewording_model: *text, embedding_model: *text}
  features:
    type: object
    additionalProperties: false
    properties:
      k: {type: integer, minimum: 2, maximum: 30}
      temperature: *positive
  paper:
    type: object
    additionalProperties: false
    properties:
      rounds: *count
      learning_rate: *positive
      mixed_rows: *count
      features:
        type: object
        additionalProperties: false
        properties: {per_set: *text, pooled: *text, transfer: *text, splits: *text}
      manual_grid: &grid
        type: object
        additionalProperties: false
        properties:
          feature_sets: {type: array, uniqueItems: true, items: *text}
          datasets: &names {type: [array, "null"], items: *text}
          splits: {type: array, uniqueItems: true, items: {enum: [article, random]}}
          orders: *count
      representation_grid: *grid
      splits_table:
        type: object
        additionalProperties: false
        properties: {datasets: *names}
  ranker:
    type: object
    additionalProperties: false
    properties:
      feature_sets:
        {type: array, minItems: 1, uniqueItems: true, items: {enum: [rereads, single_pass]}}
      head_start: {type: number, minimum: 0}
  report:
    type: object
    additionalProperties: false
    properties: {examples_per_set: *count_or_zero}
