title: Rejections
about: a rejection is a draw too
pages:
  - scene: {step-size: 20, at: 30, draws: 20000}
    say: >
      These steps are large, so most proposals are rejected (×, or ▲▼ when off the
      scale). After a rejection the chain stays put, and the trace runs flat.
    predict: >
      Where does the chain wait longest: near the peak, or out in the tail?
    try: >
      Press space, and watch the flat stretches.
    explain: >
      It waits longest near the peak, where nearly every proposal is worse. Each
      wait counts the same value again. Only about 15% of proposals are
      accepted, and still the estimate is right.

  - scene: {step-size: 20, mistake: drop-rejections, draws: 20000}
    say: >
      Repeats look like waste. This is the same sampler, but it throws them
      away and keeps only the accepted moves.
    predict: >
      Will the estimate be better, the same, or wrong?
    try: >
      Press space. Compare the line with the shape, and the mean with the true mean.
    explain: >
      It is wrong: the peak is too low, the tail is too heavy, and the mean is
      about 4.7 when it should be 4. The waiting was how the chain gave the peak
      its due. More draws do not help.
