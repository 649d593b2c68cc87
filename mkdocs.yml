site_name: boardrules
site_description: A typed rules engine for board games, with immutable states.
use_directory_urls: false  # So that the built pages, though not the search, work from a folder.
exclude_docs: |
  *.py
  __pycache__/
watch: [src]

validation:
  omitted_files: warn
  unrecognized_links: warn
  anchors: warn

theme:
  name: material
  font: false  # No request leaves the reader's machine.
  icon:
    logo: material/hexagon-multiple
  features: [content.code.copy, navigation.footer, navigation.sections, search.highlight]
  palette:
    - media: "(prefers-color-scheme: light)"
      scheme: default
      primary: teal
      toggle: {icon: material/weather-night, name: Switch to dark}
    - media: "(prefers-color-scheme: dark)"
      scheme: slate
      primary: teal
      toggle: {icon: material/weather-sunny, name: Switch to light}

extra_css: [manual.css]

markdown_extensions:
  - md_in_html
  - pymdownx.highlight
  - pymdownx.snippets:  # Each game ships its numbered rules, so that a front end can quote them.
      base_path: !relative $config_dir
      check_paths: true
  - pymdownx.superfences
  - toc: {permalink: true}

plugins:
  - search
  - mkdocstrings:
      handlers:
        python:
          paths: [src]
          options:
            filters: ["!^_", "^__call__$"]
            group_by_category: false
            members_order: source
            merge_init_into_class: true
            overloads_only: true
            separate_signature: true
            show_signature_annotations: true
            show_source: false
            show_symbol_type_heading: true
            signature_crossrefs: true
            docstring_section_style: list
            line_length: 80
            extensions: [docs/griffe_extension.py]

nav:
  - Start: index.md
  - Play: play.md
  - Guides:
      - guides/playing.md
      - guides/apps.md
      - guides/house-rules.md
      - guides/testing.md
      - guides/own-game.md
      - guides/topology.md
      - guides/secrets.md
      - guides/records.md
      - guides/pictures.md
      - guides/bots.md
      - guides/lab.md
      - guides/adapters.md
  - Games:
      - games/six.md
      - games/tortuga.md
      - games/conect-go.md
      - guides/encounters.md
      - guides/decks.md
      - guides/tables.md
  - API reference:
      - reference/boardrules.md
      - reference/topology.md
      - reference/bits.md
      - reference/authoring.md
      - reference/protocols.md
      - reference/house.md
      - reference/tables.md
      - reference/six.md
      - reference/tortuga.md
      - reference/conect_go.md
      - reference/encounters.md
      - reference/conect_go_measures.md
      - reference/records.md
      - reference/render.md
      - reference/testing.md
      - reference/bots.md
      - reference/lab.md
      - reference/lab_measures.md
      - reference/ui.md
      - reference/pettingzoo.md
      - reference/openspiel.md
  - About:
      - performance.md
      - design.md
      - compatibility.md
