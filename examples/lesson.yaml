# Run with: mixwell learn examples/lesson.yaml
title: Heavy tails
about: an average need not settle
pages:
  - scene:
      target: cauchy
      sampler: slice
      view: mixing
      at: 200
      draws: 20000
    say: >
      The Cauchy density looks much like a normal one, but its tails fall slowly.
    predict: Will the running mean settle?
    choices:
      - say: in the end
        reply: However long the run, a draw will come that is far enough out to move it.
      - say: never
        right: true
    try: Press space. Then press R for other seeds.
    explain: >
      This density has no mean, so there is nothing for the draws' mean to settle on.

  - scene: {target: cauchy, sampler: exact, draws: 20000, speed: 5000}
    then: {threshold: 10}
    predict: What percentage of the draws will be above 10?
    number:
      between: 2%:5%
      too-low: A normal would have none there, but this tail is heavy.
      too-high: The tail is heavy, but most draws are still near zero.
    try: Press space. Then press =, type 10, and enter.
    explain: The tail above x holds about 1/(πx).

  - scene: {target: cauchy, step-size: 0.2, warmup: 0, draws: 5000, speed: 2500}
    goal: {accepted: "30%:50%"}
    try: Press space. ↑ and ↓ change the step size, and r starts again with it.
    explain: Heavy tails need long steps, here wider than the peak.
