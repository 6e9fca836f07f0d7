title: Rejections
about: a rejection is a draw too
figures: draws, step size, accepted, mean
pages:
  - scene: {step-size: 20, at: 30, draws: 20000, trace: latest}
    say: >
      These steps are large, so most proposals are rejected (×, or ▲▼ when off the
      scale). After a rejection the chain stays put, and the trace runs flat.
    predict: With most proposals rejected, will the estimate be right?
    choices:
      - {say: "yes", right: true, reply: "Yes: rejections cost time, but not truth."}
      - {say: "no, too lumpy", reply: "It is lumpy at first, but the lumps even out."}
      - {say: "no, too wide", reply: "The far proposals are the ones refused, so they add no width."}
    try: Press space, and watch the flat stretches.
    explain: >
      Only 15% are accepted, and still the estimate lies on the shape. Each wait
      counts the same value again. That is how a place of high density, from which
      nearly every proposal is worse, gets its due.

  - scene: {step-size: 20, mistake: drop-rejections, draws: 20000, trace: latest}
    say: >
      Repeats look like waste. This is the same sampler, but it throws them
      away and keeps only the accepted moves.
    predict: What will that do to the estimate?
    choices:
      - {say: improve it, reply: "The trace looks livelier, but the estimate is wrong."}
      - {say: nothing, reply: "The repeats were part of the answer."}
      - {say: make it wrong, right: true, reply: "Yes, and more draws do not help."}
    try: Press space. Compare the estimate with the shape.
    explain: >
      The peak is too low, the tail is too heavy, and the mean is 4.7 when it
      should be 4. The waiting was how the chain gave the peak its weight. That
      every draw is now "accepted" is no sign of health.
