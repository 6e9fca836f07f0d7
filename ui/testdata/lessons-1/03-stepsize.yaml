title: Step size
about: high acceptance is not good mixing
pages:
  - scene: {step-size: 0.1, draws: 2000}
    say: >
      With a step size of 0.1, each proposal is very near the last draw.
    predict: >
      Nearly every proposal will be accepted. Is that good news?
    try: >
      Press space. Watch "accepted", and how far the trace travels.
    explain: >
      No. About 99% are accepted, because each hardly moves. After 2,000 draws
      the chain has seen only part of the density, and its draws are worth fewer
      than 10 independent ones (ESS, the effective sample size).

  - scene: {step-size: 50, draws: 2000}
    say: >
      So take big steps: now the step size is 50.
    predict: >
      Will the chain cross the density faster?
    try: >
      Press space, and watch the flat stretches.
    explain: >
      At step 50, over 90% of proposals land where there is little or no density
      and are rejected. The chain sits still for long stretches, so bigger is not
      faster. Press space and then ↓ a few times, to see the trace come alive.

  - scene: {step-size: "0.1,6,50", draws: 20000}
    say: >
      Three chains race, each with the same number of density evaluations.
    predict: >
      Which gets the most effective draws?
    try: >
      Press space.
    explain: >
      Step 6 wins, by over 4 times, and it rejects more than half of its
      proposals. In one dimension the best acceptance rate is near 44%; in many,
      near 23%.

  - scene: {view: tuning, speed: 5000}
    say: >
      This view plots what each step size that you try achieves.
    predict: >
      Must the step be just right, or is roughly right enough?
    try: >
      Press space, then ↑ or ↓ every few seconds. Or press a to sweep them all.
    explain: >
      The hump is broad. Its top is near 6, and any step from 4 to 10 gets at
      least 70% of the best. Tune roughly, and move on.
