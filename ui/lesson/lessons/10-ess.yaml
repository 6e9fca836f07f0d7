title: Effective draws
about: a thousand draws are not a thousand facts
figures: draws, step size, sd, ESS
pages:
  - scene: {step-size: 0.5, view: mixing, at: 100, speed: 200, draws: 1000}
    say: >
      Each draw starts from the one before. Autocorrelation (right) says how
      alike two draws are, by how many steps apart they lie.
    predict: How many independent draws will 1,000 of these be worth?
    number:
      between: 5:60
      too-low: They are poor, but not as poor as that.
      too-high: Draws that are dozens of steps apart are still alike.
    try: "Press space, and watch ESS: the effective sample size."
    explain: >
      The ESS is 18. The autocorrelation takes dozens of steps to die away, so
      most draws repeat old news. It is ESS that counts, not the number of rows.
      A short run has yet to see how slow it is, and so overrates itself.

  - scene: {step-size: 6, view: mixing, at: 1000, speed: 5000, draws: 16000}
    say: >
      A better step, and 1,000 draws so far. The Monte Carlo standard error (MCSE)
      is how far chance alone is likely to have put the mean.
    predict: With 16 times the draws, how many times smaller will the MCSE be?
    number:
      between: 3:5.5
      too-low: More draws do more than that.
      too-high: It falls only with the square root of the draws.
    try: Press space, and watch the band around the running mean.
    explain: >
      The MCSE is the sd over the square root of an ESS, as the pane's foot shows,
      so it fell about four times. (That ESS is the mean's own, a little off the
      general one.) Each further digit costs a hundred times the draws.
