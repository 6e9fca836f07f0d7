version: "2"
linters:
  default: standard
  enable:
    - depguard
    - errorlint
    - forcetypeassert
    - gocritic
    - lll
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    lll:
      line-length: 100
      tab-width: 4
    # Imports run against the flow of data. docs/architecture.md has the picture.
    depguard:
      rules:
        core:
          files: ["**/sampler/**", "**/kde/**", "**/internal/**", "!**/internal/cli/**"]
          deny:
            - {pkg: charm.land, desc: only ui and cli know of the terminal}
            - {pkg: mixwell/ui, desc: only cli uses the screen}
        libraries:
          files: ["**/sampler/**", "**/kde/**", "**/internal/chainfile/**", "**/internal/draws/**"]
          deny:
            - {pkg: mixwell/internal/config, desc: it knows nothing of how a run is set up}
            - {pkg: mixwell/internal/run, desc: it knows nothing of how a run is set up}
        plot:
          files: ["**/ui/plot/**"]
          deny:
            - {pkg: mixwell/sampler, desc: plot knows nothing of MCMC}
            - {pkg: mixwell/internal/draws, desc: plot knows nothing of MCMC}
        source:
          files: ["**/ui/source/**"]
          deny:
            - {pkg: mixwell/ui/view, desc: a source knows nothing of the views}
            - {pkg: mixwell/ui/frame, desc: a source knows nothing of the layout}
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
