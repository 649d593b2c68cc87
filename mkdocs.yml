site_name: boardrules
site_description: A typed rules engine for board games, with immutable states.
use_directory_urls: false  # So that the built pages, though not the search, work from a folder.
exclude_docs: |
  *.py
  __pycache__/
watch: [src]
hooks: [docs/griffe_extension.py]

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
  - autorefs: {link_titles: false}  # They would show the private module of each name.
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
  - The basics:
      - guides/playing.md
      - games/six.md
      - games/tortuga.md
      - games/conect-go.md
      - guides/topology.md
  - Change a game:
      - guides/house-rules.md
      - guides/lab.md
      - guides/testing.md
      - guides/bots.md
  - Make a game:
      - guides/own-game.md
      - guides/secrets.md
      - guides/pictures.md
      - guides/tables.md
  - Build on a game:
      - guides/apps.md
      - guides/records.md
      - guides/adapters.md
  - More on Conect-Go:
      - guides/encounters.md
      - guides/decks.md
  - API reference:
      - boardrules: reference/boardrules.md
      - topology: reference/topology.md
      - topology.bits: reference/bits.md
      - games.six: reference/six.md
      - games.tortuga: reference/tortuga.md
      - games.conect_go: reference/conect_go.md
      - conect_go.encounters: reference/encounters.md
      - conect_go.measures: reference/conect_go_measures.md
      - house: reference/house.md
      - lab: reference/lab.md
      - lab.measures: reference/lab_measures.md
      - testing: reference/testing.md
      - bots: reference/bots.md
      - authoring: reference/authoring.md
      - protocols: reference/protocols.md
      - tables: reference/tables.md
      - render: reference/render.md
      - ui: reference/ui.md
      - records: reference/records.md
      - adapters.pettingzoo: reference/pettingzoo.md
      - adapters.openspiel: reference/openspiel.md
  - About:
      - performance.md
      - design.md
      - compatibility.md
