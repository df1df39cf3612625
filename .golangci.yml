version: "2"
run:
  build-tags: [ci, slurm, soak]
linters:
  default: standard
  enable: [depguard, errorlint, gocritic, misspell, nilerr, revive, unconvert, unparam, usetesting]
  settings:
    staticcheck:
      checks: [all, -ST1000, -ST1003, -ST1016, -ST1020, -ST1021, -ST1022, -QF1008] # run.Place.String() says what it gives
    misspell:
      ignore-rules: [optimiser, modle, protocl, transmiter] # The last three are typos that tests make.
    depguard:
      rules:
        core:
          files: ["**/core/**"]
          deny:
            - {pkg: rf-exp.example/rf-exp.git/plugins, desc: the core knows no built-in plugin}
        plugins:
          files: ["**/plugins/**"]
          deny:
            - {pkg: rf-exp.example/rf-exp.git/core, desc: built-ins use only the public SDK}
        sdk:
          files: ["**/sdk/**", "!**/sdk/plugintest/**"] # Only tests import plugintest, which runs the core's suite.
          deny:
            - {pkg: cuelang.org, desc: plugin authors should not need CUE to build}
            - {pkg: rf-exp.example/rf-exp.git/core, desc: the SDK stands alone}
            - {pkg: rf-exp.example/rf-exp.git/plugins, desc: the SDK stands alone}
        gorgonia:
          files: ["$all", "!**/plugins/models/internal/nn/**"]
          deny:
            - {pkg: gorgonia.org, desc: only nn holds the graph}
  exclusions:
    presets: [std-error-handling]
formatters:
  enable: [gofmt]
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
