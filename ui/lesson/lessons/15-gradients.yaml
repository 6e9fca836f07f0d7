title: Gradients
about: HMC and NUTS follow the shape
figures: draws, accepted, ESS
pages:
  - scene: {target: donut, step-size: 0.6, warmup: 0, start: "x=3,y=0", view: stage, at: 1, draws: 300}
    say: >
      This ring is like the typical set. A random walk proposes mostly within the
      circle: longer steps would fall off. It forgets its direction at each.
    predict: How much of the ring will 300 draws cover?
    choices:
      - {say: part of it, right: true, reply: "Yes: it goes back and forth over the same stretch."}
      - {say: all of it, reply: "Its steps would reach, if only they went the same way."}
    try: Press space. ] makes it faster.
    explain: >
      Much of the ring has no draw at all. For a random walk, going ten times as
      far takes a hundred times as many steps.

  - scene: {target: donut, sampler: hmc, step-size: 0.2, leapfrog: 20, warmup: 0, start: "x=3,y=0", seed: 8, view: stage, at: 1, draws: 300}
    say: >
      Hamiltonian Monte Carlo gives a ball a random push (the arrow), and lets it
      roll as if the ring were a trough. Where it ends is the proposal.
    predict: Those land far away. What percentage will be accepted?
    number:
      between: 85%:100%
      too-low: The slope, or gradient, keeps the ball in the trough.
      too-high: A share cannot be over 100.
    try: Press → to see each roll, and then space.
    explain: >
      97% are accepted: the test is of the ball's energy, height and motion together,
      which rolling hardly changes. The same number of draws now goes all round the ring.

  - scene: {target: donut, sampler: nuts, step-size: 0.2, warmup: 0, start: "x=3,y=0", seed: 4, view: stage, at: 1}
    then: {worked: true}
    say: >
      How long should the ball roll? NUTS decides for itself. It doubles the path
      again and again, each time forward or back in time, by a coin toss.
    predict: When should it stop?
    choices:
      - {say: at the peak, reply: "We want draws from all of the density, not from its peak."}
      - {say: when it turns back, right: true, reply: "Yes: more steps would only bring it nearer home."}
    try: Press → to watch each path grow.
    explain: >
      This path stopped at a U-turn, when its ends began to come closer. The draw
      (●) is then picked from along it. Hence the name: the No-U-Turn Sampler.

  - scene: {target: donut, sampler: "metropolis,hmc", leapfrog: 20, seed: 3, view: stage, draws: 12000}
    say: >
      Each step of a path must work out the slope, so HMC makes far fewer draws.
      Here the two do equal amounts of work.
    predict: Which gets the higher ESS?
    choices:
      - {say: Metropolis, reply: "It makes many more draws, but they are worth little."}
      - {say: HMC, right: true, reply: "Yes, from far fewer draws."}
    try: Press space. ] makes it faster.
    explain: >
      HMC's draws are fewer and worth more, as each pane's foot shows. The more
      variables there are, the further ahead it gets.
