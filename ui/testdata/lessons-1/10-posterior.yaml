title: A posterior
about: from prior and data to an answer
pages:
  - scene:
      model: |
        param p
        p ~ beta(2, 2)
      chains: 1
      draws: 20000
    say: >
      A coin lands heads with an unknown chance p. Before any toss, our belief
      about p is the prior Beta(2, 2). MCMC can draw from that alone.
    predict: >
      Does this prior favour heads, or tails?
    try: >
      Press space.
    explain: >
      Neither. About half of the draws are on each side, and the prior is wide: its sd is
      0.22. It says only that extreme coins are unlikely.

  - scene:
      model: |
        param p
        p ~ beta(2, 2)
        14 ~ binomial(20, p)
      chains: 1
      draws: 20000
    say: >
      We toss 14 heads in 20. The posterior is the prior times the chance of that
      result, up to a constant that the sampler does not need.
    predict: >
      The tosses say 14/20 = 0.70. Why is the true mean lower?
    try: >
      Press space.
    explain: >
      It is 0.67: the prior pulls it a little towards one half. The posterior is
      a whole distribution, not a single best value, and the draws answer any
      question about it. About 95% of them are above one half: that is the chance
      that the coin favours heads.

  - scene:
      model: |
        param p
        p ~ beta(2, 2)
        140 ~ binomial(200, p)
      chains: 1
      draws: 20000
    say: >
      Ten times the data: 140 heads in 200. Note the scale of the axis.
    predict: >
      More data narrows the posterior. Would more draws narrow it too?
    try: >
      Press space, and watch the sd as the draws pile up.
    explain: >
      The data bring the sd down to 0.03, and the mean to 0.70. More draws leave
      the sd where it is: they only trace the same posterior more exactly. To
      write a model of your own, start from examples/coin.model.
