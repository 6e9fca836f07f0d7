title: Gradients
about: HMC, NUTS, and what divergences mean
pages:
  - scene: {target: donut, step-size: 0.6, warmup: 0, start: "x=3,y=0", view: joint, draws: 500}
    say: >
      The density is a thin ring. A random walk must take short steps to stay
      on it, and it forgets its direction at each one.
    predict: >
      How many independent draws (ESS) will 500 be worth?
    try: >
      Press space.
    explain: >
      Fewer than 20 independent draws. For a random walk, going ten times as far
      takes a hundred times as many steps.

  - scene: {target: donut, sampler: hmc, step-size: 0.2, leapfrog: 20, warmup: 0, start: "x=3,y=0", view: joint, worked: true, at: 1, draws: 500}
    say: >
      Hamiltonian Monte Carlo gives the point a random push, and lets it slide
      as if the ring were a trough. The gradient bends its path.
    predict: >
      Its proposals land far away. Will most be rejected?
    try: >
      Press → to see each path, and then space.
    explain: >
      No: over 90% are accepted, because sliding keeps the total energy nearly
      constant. The 500 draws are worth over 150, though each costs 20 gradients.
      NUTS also chooses the length of the path: it stops at a U-turn.

  - scene: {target: gaussian(dim=50), sampler: "metropolis,nuts", draws: 20000}
    say: >
      A fair race, at equal cost, with 50 variables.
    predict: >
      Are the gradients worth their price?
    try: >
      Press space.
    explain: >
      NUTS makes far fewer draws, and gets over 20 times the effective draws. The
      more variables there are, the further ahead it is. Its ESS is even above its
      number of draws, since each tends to land across from the last.

  - scene: {target: funnel, sampler: nuts, target-accept: 0.8, view: joint, var: y, draws: 2000}
    say: >
      This funnel narrows without end as y falls. A divergence (◆) is a path
      that flew off because its steps were too long for the curve.
    predict: >
      Where will they be? Is it safe to ignore them?
    try: >
      Press space.
    explain: >
      It is not safe. Most are in the lower half, at the neck, where the chain sticks
      or is turned back. 1% of the draws should have y below -7, and none does. Divergences
      mark a region that is being missed. Smaller steps help a little; the cure
      is to rewrite the model so that it has no funnel.
