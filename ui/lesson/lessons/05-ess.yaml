title: Effective draws
about: a thousand draws are not a thousand facts
pages:
  - scene: {step-size: 0.5, view: mixing, at: 100, speed: 200, draws: 1000}
    say: >
      Each draw starts from the one before. Autocorrelation (right) says how
      alike two draws are, by how many steps apart they lie.
    predict: >
      How many independent draws will these 1,000 be worth?
    try: >
      Press space, and watch ESS: the effective sample size.
    explain: >
      Fewer than 30. Draws 10 steps apart still have a correlation above 0.6, so
      most of them repeat old news. ESS is the number of independent draws that
      would be just as informative. It is ESS that counts, not the number of rows.

  - scene: {step-size: 6, view: mixing, at: 1000, speed: 5000, draws: 16000}
    say: >
      A better step, and 1,000 draws so far. The band around the running mean
      is twice its Monte Carlo standard error (MCSE) each way.
    predict: >
      With 16 times the draws, how much narrower will the band be?
    try: >
      Press space.
    explain: >
      About 4 times. The MCSE is the standard deviation over the square root of
      the ESS, so each further digit of accuracy costs a hundred times the draws.
      The true mean lies inside the final band.
