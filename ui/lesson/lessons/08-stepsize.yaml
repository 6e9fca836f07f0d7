title: Step size
about: high acceptance is not good mixing
figures: draws, step size, accepted, ESS
pages:
  - scene: {step-size: 0.1, draws: 2000, trace: whole}
    say: >
      With a step size of 0.1, nearly every proposal will be accepted. ESS, the
      effective sample size, says how many independent draws a run is worth.
    predict: What will the ESS of 2,000 draws be?
    number:
      between: 0:20
      right: Hardly any.
      too-high: Each draw is almost a copy of the last.
    try: Press space. Watch "accepted", and how far the trace travels.
    explain: >
      99% are accepted, because each hardly moves. The trace creeps, the estimate
      is nothing like the shape, and the whole run has an ESS of 1.

  - scene: {step-size: "0.1,6,50", draws: 20000}
    say: >
      So take bigger steps. Three chains race, at equal cost.
    predict: Which step size gets the most effective draws?
    choices:
      - {say: "0.1", reply: "It is accepted most often, but it goes nowhere."}
      - {say: "6", right: true, reply: "Yes, though it rejects more than half of its proposals."}
      - {say: "50", reply: "It beats the tiny step, but it sits still for long stretches."}
    try: Press space.
    explain: >
      Bigger is better only up to a point. Step 50 is far ahead of step 0.1, but
      most of its proposals overshoot, and step 6 gets over four times its ESS.

  - scene: {step-size: 0.5, draws: 5000, speed: 2500, trace: whole}
    then: {step-size: 6}
    say: >
      Your turn. ↑ and ↓ change the step size, and r starts again with it.
    goal: {ess: 500}
    try: Press space. Let "accepted" guide you.
    explain: >
      This is step size 6, which has an ESS well over the goal. It accepts 41%.
      In one dimension the best rate is near 44%; in many, near 23%.

  - scene: {view: tuning, speed: 5000}
    say: >
      This view plots what each step size that you try achieves.
    predict: How exact must the step size be?
    choices:
      - {say: within a few percent, reply: "The top of the hump is much flatter than that."}
      - {say: within a factor of two, right: true, reply: "Yes: roughly right is enough."}
    try: Press a to sweep through them all.
    explain: >
      The hump is broad. The best is 6, and a step of half or twice that gets
      well over half as much. Tune roughly, and move on.
