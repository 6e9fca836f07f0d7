version: "2"
linters:
  default: standard
  enable: [depguard, errorlint, gocritic, nolintlint, revive, unconvert, unparam, usetesting]
  settings:
    depguard:
      rules:
        libraries:
          files: ["**/sampler/**", "**/kde/**", "**/internal/draws/**", "**/internal/estimate/**", "**/internal/run/**", "**/internal/chainfile/**"]
          deny:
            - {pkg: charm.land, desc: only ui and cli know of the terminal}
            - {pkg: mixwell/ui, desc: imports run one way}
        plot:
          files: ["**/ui/plot/**"]
          deny:
            - {pkg: mixwell/sampler, desc: plot knows nothing of MCMC}
            - {pkg: mixwell/internal/draws, desc: plot knows nothing of MCMC}
issues:
  max-issues-per-linter: 0
  max-same-issues: 0
