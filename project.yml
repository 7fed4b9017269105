title: "spacy-unsuplemma"
description: "Train a lemmatizer without labels, score it on Universal Dependencies and package it."

# Override with the folder first: spacy project run evaluate . --vars.lang de
vars:
  lang: "cs"
  method: "paradigms"
  # The source: any of these three. With none, wordfreq's list.
  vectors: ""
  text: ""
  counts: ""
  # Lemmas to learn from, and labels that always win.
  examples: ""
  headwords: ""
  overrides: ""
  data: "assets"
  # Where the benchmarks look for spaCy pipelines that are not installed.
  pipelines: "assets/pipelines"
  # For `packages`: codes with commas between them, or all that wordfreq covers.
  languages: "all"
  # `python -m` for a command with quoted arguments, which Windows would pass on with their quotes.
  run: "python -m spacy_unsuplemma.cli.unquote"

directories: ["assets", "metrics", "packages", "training"]

workflows:
  evaluate: ["check", "train", "score"]
  all: ["check", "train", "score", "package"]

commands:
  - name: "train"
    help: "Train a model, unless its sources and settings are unchanged."
    script:
      - >-
        ${vars.run} spacy_unsuplemma train ${vars.lang} --output training/${vars.lang}
        --method ${vars.method} "--vectors=${vars.vectors}" "--text=${vars.text}"
        "--counts=${vars.counts}" "--examples=${vars.examples}" "--headwords=${vars.headwords}"
        "--overrides=${vars.overrides}" --from-project
    outputs: ["training/${vars.lang}"]
    no_skip: true

  - name: "check"
    help: "Stop if the language has no treebank to score on, or one is missing or corrupt."
    script:
      - ${vars.run} spacy_unsuplemma check-downloads ${vars.lang} "${vars.data}"
      - ${vars.run} spacy_unsuplemma check-treebanks ${vars.lang} "${vars.data}" assets/sample
    no_skip: true

  - name: "score"
    help: "Score the model on every treebank of its language in the data folder, and on the sample."
    script:
      - ${vars.run} spacy_unsuplemma check-downloads ${vars.lang} "${vars.data}"
      - >-
        ${vars.run} spacy_unsuplemma evaluate training/${vars.lang} "${vars.data}" assets/sample
        "--paper-vectors=${vars.vectors}" --output metrics/${vars.lang}.json
        --report metrics/${vars.lang}.html
    deps: ["training/${vars.lang}"]
    outputs: ["metrics/${vars.lang}.json", "metrics/${vars.lang}.html"]
    no_skip: true

  - name: "package"
    help: "Build the model's wheel, with its card."
    script:
      - >-
        python -m spacy_unsuplemma package training/${vars.lang} --output packages
        --metrics metrics/${vars.lang}.json
    deps: ["training/${vars.lang}", "metrics/${vars.lang}.json"]
    outputs: ["packages"]
    no_skip: true

  - name: "packages"
    help: "Build wheels from wordfreq for a list of languages, and a table of them."
    script:
      - ${vars.run} pretraining.wheels ${vars.languages} --data "${vars.data}" --output packages
    outputs: ["packages/README.md"]
    no_skip: true

  - name: "reproduce"
    help: "Make the paper's three tables from the vectors and treebanks that are there."
    script:
      - ${vars.run} benchmarks.reproduce --data "${vars.data}" --pipelines "${vars.pipelines}"
    outputs: ["training/benchmarks/reproduce.md"]
    no_skip: true

  - name: "accuracy"
    help: "Fit the fold scorers, and measure the accuracy that is published."
    script:
      - ${vars.run} pretraining.refit --folds --data "${vars.data}" --pipelines "${vars.pipelines}"
      - >-
        ${vars.run} pretraining.precompute --folds --data "${vars.data}"
        --pipelines "${vars.pipelines}"
      - >-
        ${vars.run} pretraining.default_tables --folds --data "${vars.data}"
        --pipelines "${vars.pipelines}"
      - ${vars.run} benchmarks.accuracy --data "${vars.data}" --pipelines "${vars.pipelines}"
    outputs: ["training/benchmarks/best.json"]
    no_skip: true

  - name: "refit"
    help: "Refit the scorer that ships, from the files that pretraining/datasets.tsv lists."
    script:
      - ${vars.run} pretraining.refit --data "${vars.data}" --pipelines "${vars.pipelines}"
    outputs: ["spacy_unsuplemma/induction/scorer/scorer.npz"]
    no_skip: true

  - name: "default-tables"
    help: "Build the default tables that ship, with the scorer that ships."
    script:
      - >-
        ${vars.run} pretraining.refit --folds language --data "${vars.data}"
        --pipelines "${vars.pipelines}"
      - ${vars.run} pretraining.precompute --data "${vars.data}" --pipelines "${vars.pipelines}"
      - ${vars.run} pretraining.default_tables --data "${vars.data}" --pipelines "${vars.pipelines}"
    outputs: ["spacy_unsuplemma/store/tables"]
    no_skip: true

  - name: "reteach"
    help: "Refit the teacher that ships. It needs the fold scorers that `accuracy` leaves."
    script:
      - ${vars.run} pretraining.reteach --data "${vars.data}" --pipelines "${vars.pipelines}"
    outputs: ["spacy_unsuplemma/induction/teaching/teacher.npz"]
    no_skip: true

assets:
  # The dev splits of Universal Dependencies 2.3.
  - dest: "${vars.data}/ud-2.3/ar_padt-ud-dev.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Arabic-PADT/r2.3/ar_padt-ud-dev.conllu"
    checksum: "891b6cfec9e4eeecfe92caa14903d78e"
  - dest: "${vars.data}/ud-2.3/ca_ancora-ud-dev.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Catalan-AnCora/r2.3/ca_ancora-ud-dev.conllu"
    checksum: "8dc70db8294ddf53a79f9c692c6db80d"
  - dest: "${vars.data}/ud-2.3/cs_cac-ud-dev.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Czech-CAC/r2.3/cs_cac-ud-dev.conllu"
    checksum: "7ea3f8591d6b8d0e74b59a9e5918b0a6"
  - dest: "${vars.data}/ud-2.3/cs_fictree-ud-dev.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Czech-FicTree/r2.3/cs_fictree-ud-dev.conllu"
    checksum: "77c0da94df5e515c1e9dd65150fc073a"
  - dest: "${vars.data}/ud-2.3/cs_pdt-ud-dev.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Czech-PDT/r2.3/cs_pdt-ud-dev.conllu"
    checksum: "ebfe7b944709153e1848e8d221de14f7"
    extra: true
  - dest: "${vars.data}/ud-2.3/da_ddt-ud-dev.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Danish-DDT/r2.3/da_ddt-ud-dev.conllu"
    checksum: "76d2b5df447251aaf15698e460480274"
  - dest: "${vars.data}/ud-2.3/de_gsd-ud-dev.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_German-GSD/r2.3/de_gsd-ud-dev.conllu"
    checksum: "c546573e7769be2125a64fd4b8df219b"
  - dest: "${vars.data}/ud-2.3/en_ewt-ud-dev.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_English-EWT/r2.3/en_ewt-ud-dev.conllu"
    checksum: "b5612fa56a36960085f7888ed6fb0dda"
  - dest: "${vars.data}/ud-2.3/es_ancora-ud-dev.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Spanish-AnCora/r2.3/es_ancora-ud-dev.conllu"
    checksum: "d365e5ace8aef6231c8c1a9a808712cc"
  - dest: "${vars.data}/ud-2.3/et_edt-ud-dev.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Estonian-EDT/r2.3/et_edt-ud-dev.conllu"
    checksum: "7c95d0f8fd06d4e0a88a2452b7fd47dd"
  - dest: "${vars.data}/ud-2.3/fa_seraji-ud-dev.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Persian-Seraji/r2.3/fa_seraji-ud-dev.conllu"
    checksum: "a4c2587775bed80d2f15348de791dd8d"
  - dest: "${vars.data}/ud-2.3/fi_tdt-ud-dev.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Finnish-TDT/r2.3/fi_tdt-ud-dev.conllu"
    checksum: "bebcd678b93e869525784caafaf8dc05"
  - dest: "${vars.data}/ud-2.3/fr_gsd-ud-dev.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_French-GSD/r2.3/fr_gsd-ud-dev.conllu"
    checksum: "0186ca772e83db40461e15a69b40f016"
  - dest: "${vars.data}/ud-2.3/hi_hdtb-ud-dev.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Hindi-HDTB/r2.3/hi_hdtb-ud-dev.conllu"
    checksum: "d61c12ddcdc6dcbc8e6fbc9411f8bef7"
  - dest: "${vars.data}/ud-2.3/hr_set-ud-dev.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Croatian-SET/r2.3/hr_set-ud-dev.conllu"
    checksum: "ce5997aa370545726f841f1a2cbdc2ef"
  - dest: "${vars.data}/ud-2.3/hu_szeged-ud-dev.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Hungarian-Szeged/r2.3/hu_szeged-ud-dev.conllu"
    checksum: "ffdd1d174b6c77aaa2a6046ed7002995"
  - dest: "${vars.data}/ud-2.3/it_isdt-ud-dev.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Italian-ISDT/r2.3/it_isdt-ud-dev.conllu"
    checksum: "b5e2b388196dc2b6d8f2b7025017ca9a"
  - dest: "${vars.data}/ud-2.3/it_postwita-ud-dev.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Italian-PoSTWITA/r2.3/it_postwita-ud-dev.conllu"
    checksum: "bb2ce23fba851a0c026015fee0c74608"
  - dest: "${vars.data}/ud-2.3/ja_gsd-ud-dev.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Japanese-GSD/r2.3/ja_gsd-ud-dev.conllu"
    checksum: "3c2293fd0c41283247cee799c6d45c9b"
  - dest: "${vars.data}/ud-2.3/ko_kaist-ud-dev.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Korean-Kaist/r2.3/ko_kaist-ud-dev.conllu"
    checksum: "4937d9e1115d7c0e3a1fec9313c97175"
  - dest: "${vars.data}/ud-2.3/la_ittb-ud-dev.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Latin-ITTB/r2.3/la_ittb-ud-dev.conllu"
    checksum: "8c081b5a3bf79027687574b93d8c3b26"
  - dest: "${vars.data}/ud-2.3/la_proiel-ud-dev.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Latin-PROIEL/r2.3/la_proiel-ud-dev.conllu"
    checksum: "b86d632df001672a169a31fb154712ab"
  - dest: "${vars.data}/ud-2.3/lv_lvtb-ud-dev.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Latvian-LVTB/r2.3/lv_lvtb-ud-dev.conllu"
    checksum: "01572c887d5d27e3842abcb5c016069c"
  - dest: "${vars.data}/ud-2.3/no_bokmaal-ud-dev.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Norwegian-Bokmaal/r2.3/no_bokmaal-ud-dev.conllu"
    checksum: "e36685837f11d3870cf772f7453bc59a"
  - dest: "${vars.data}/ud-2.3/no_nynorsk-ud-dev.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Norwegian-Nynorsk/r2.3/no_nynorsk-ud-dev.conllu"
    checksum: "991f2269864b724b7befbac4984d67bb"
  - dest: "${vars.data}/ud-2.3/pl_lfg-ud-dev.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Polish-LFG/r2.3/pl_lfg-ud-dev.conllu"
    checksum: "da6e32558f3a8d011727f1300371ca59"
  - dest: "${vars.data}/ud-2.3/pt_bosque-ud-dev.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Portuguese-Bosque/r2.3/pt_bosque-ud-dev.conllu"
    checksum: "599970844ed5a5830620c16775ca6919"
  - dest: "${vars.data}/ud-2.3/ro_nonstandard-ud-dev.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Romanian-Nonstandard/r2.3/ro_nonstandard-ud-dev.conllu"
    checksum: "218b792c154dfd840e2ed0886a69015b"
  - dest: "${vars.data}/ud-2.3/ru_gsd-ud-dev.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Russian-GSD/r2.3/ru_gsd-ud-dev.conllu"
    checksum: "52d90b2219a09d64f901f6bfe87fd503"
  - dest: "${vars.data}/ud-2.3/sk_snk-ud-dev.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Slovak-SNK/r2.3/sk_snk-ud-dev.conllu"
    checksum: "809160229dd8228c48a86d409f17197e"
  - dest: "${vars.data}/ud-2.3/uk_iu-ud-dev.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Ukrainian-IU/r2.3/uk_iu-ud-dev.conllu"
    checksum: "59c2efc24b480ea33131b011cc59193f"
  - dest: "${vars.data}/ud-2.3/ur_udtb-ud-dev.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Urdu-UDTB/r2.3/ur_udtb-ud-dev.conllu"
    checksum: "c8bbfd1a2f6c15774ae3e95f1ff0b0db"
  # For `refit` only: later releases, by which these treebanks were under CC BY-SA.
  - dest: "${vars.data}/ud-2.16/de_gsd-ud-dev.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_German-GSD/r2.16/de_gsd-ud-dev.conllu"
    extra: true
  - dest: "${vars.data}/ud-2.16/fr_gsd-ud-dev.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_French-GSD/r2.16/fr_gsd-ud-dev.conllu"
    extra: true
  - dest: "${vars.data}/ud-2.16/ja_gsd-ud-dev.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Japanese-GSD/r2.16/ja_gsd-ud-dev.conllu"
    extra: true
  - dest: "${vars.data}/ud-2.16/lv_lvtb-ud-dev.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Latvian-LVTB/r2.16/lv_lvtb-ud-dev.conllu"
    extra: true
  - dest: "${vars.data}/ud-2.16/ru_gsd-ud-dev.conllu"
    url: "https://raw.githubusercontent.com/UniversalDependencies/UD_Russian-GSD/r2.16/ru_gsd-ud-dev.conllu"
    extra: true
  # The paper's vectors, over a gigabyte each.
  - dest: "${vars.data}/vectors/cc.ar.300.vec.gz"
    url: "https://dl.fbaipublicfiles.com/fasttext/vectors-crawl/cc.ar.300.vec.gz"
    extra: true
  - dest: "${vars.data}/vectors/cc.ca.300.vec.gz"
    url: "https://dl.fbaipublicfiles.com/fasttext/vectors-crawl/cc.ca.300.vec.gz"
    extra: true
  - dest: "${vars.data}/vectors/cc.cs.300.vec.gz"
    url: "https://dl.fbaipublicfiles.com/fasttext/vectors-crawl/cc.cs.300.vec.gz"
    extra: true
  - dest: "${vars.data}/vectors/cc.da.300.vec.gz"
    url: "https://dl.fbaipublicfiles.com/fasttext/vectors-crawl/cc.da.300.vec.gz"
    extra: true
  - dest: "${vars.data}/vectors/cc.en.300.vec.gz"
    url: "https://dl.fbaipublicfiles.com/fasttext/vectors-crawl/cc.en.300.vec.gz"
    extra: true
  - dest: "${vars.data}/vectors/cc.es.300.vec.gz"
    url: "https://dl.fbaipublicfiles.com/fasttext/vectors-crawl/cc.es.300.vec.gz"
    extra: true
  - dest: "${vars.data}/vectors/cc.et.300.vec.gz"
    url: "https://dl.fbaipublicfiles.com/fasttext/vectors-crawl/cc.et.300.vec.gz"
    extra: true
  - dest: "${vars.data}/vectors/cc.fa.300.vec.gz"
    url: "https://dl.fbaipublicfiles.com/fasttext/vectors-crawl/cc.fa.300.vec.gz"
    extra: true
  - dest: "${vars.data}/vectors/cc.fr.300.vec.gz"
    url: "https://dl.fbaipublicfiles.com/fasttext/vectors-crawl/cc.fr.300.vec.gz"
    extra: true
  - dest: "${vars.data}/vectors/cc.hi.300.vec.gz"
    url: "https://dl.fbaipublicfiles.com/fasttext/vectors-crawl/cc.hi.300.vec.gz"
    extra: true
  - dest: "${vars.data}/vectors/cc.hr.300.vec.gz"
    url: "https://dl.fbaipublicfiles.com/fasttext/vectors-crawl/cc.hr.300.vec.gz"
    extra: true
  - dest: "${vars.data}/vectors/cc.it.300.vec.gz"
    url: "https://dl.fbaipublicfiles.com/fasttext/vectors-crawl/cc.it.300.vec.gz"
    extra: true
  - dest: "${vars.data}/vectors/cc.ja.300.vec.gz"
    url: "https://dl.fbaipublicfiles.com/fasttext/vectors-crawl/cc.ja.300.vec.gz"
    extra: true
  - dest: "${vars.data}/vectors/cc.ko.300.vec.gz"
    url: "https://dl.fbaipublicfiles.com/fasttext/vectors-crawl/cc.ko.300.vec.gz"
    extra: true
  - dest: "${vars.data}/vectors/cc.la.300.vec.gz"
    url: "https://dl.fbaipublicfiles.com/fasttext/vectors-crawl/cc.la.300.vec.gz"
    extra: true
  - dest: "${vars.data}/vectors/cc.lv.300.vec.gz"
    url: "https://dl.fbaipublicfiles.com/fasttext/vectors-crawl/cc.lv.300.vec.gz"
    extra: true
  - dest: "${vars.data}/vectors/cc.nn.300.vec.gz"
    url: "https://dl.fbaipublicfiles.com/fasttext/vectors-crawl/cc.nn.300.vec.gz"
    extra: true
  - dest: "${vars.data}/vectors/cc.no.300.vec.gz"
    url: "https://dl.fbaipublicfiles.com/fasttext/vectors-crawl/cc.no.300.vec.gz"
    extra: true
  - dest: "${vars.data}/vectors/cc.pl.300.vec.gz"
    url: "https://dl.fbaipublicfiles.com/fasttext/vectors-crawl/cc.pl.300.vec.gz"
    extra: true
  - dest: "${vars.data}/vectors/cc.pt.300.vec.gz"
    url: "https://dl.fbaipublicfiles.com/fasttext/vectors-crawl/cc.pt.300.vec.gz"
    extra: true
  - dest: "${vars.data}/vectors/cc.ro.300.vec.gz"
    url: "https://dl.fbaipublicfiles.com/fasttext/vectors-crawl/cc.ro.300.vec.gz"
    extra: true
  - dest: "${vars.data}/vectors/cc.sk.300.vec.gz"
    url: "https://dl.fbaipublicfiles.com/fasttext/vectors-crawl/cc.sk.300.vec.gz"
    extra: true
  - dest: "${vars.data}/vectors/cc.uk.300.vec.gz"
    url: "https://dl.fbaipublicfiles.com/fasttext/vectors-crawl/cc.uk.300.vec.gz"
    extra: true
  - dest: "${vars.data}/vectors/cc.ur.300.vec.gz"
    url: "https://dl.fbaipublicfiles.com/fasttext/vectors-crawl/cc.ur.300.vec.gz"
    extra: true
