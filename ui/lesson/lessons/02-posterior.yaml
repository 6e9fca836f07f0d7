title: A posterior
about: draws answer any question about it
figures: draws, mean, sd
pages:
  - scene:
      model: &coin |
        param p
        p ~ beta(2, 2)
        14 ~ binomial(20, p)
      prior: true
      view: bayes
      chains: 1
      draws: 20000
      at: 20000
    then: {prior: false}
    say: >
      This prior says only that extreme coins are unlikely. We then toss 14 heads
      in 20, which is a share of 0.70.
    predict: What will the posterior's mean be?
    choices:
      - {say: under 0.70, right: true, reply: "Yes: the prior pulls it towards one half."}
      - {say: exactly 0.70, reply: "That is the likelihood's peak. The prior has a say too."}
      - {say: over 0.70, reply: "The prior is centred on one half, so it pulls the other way."}
    try: Press > to feed in the tosses.
    explain: >
      It is 0.67. The prior is wide and the likelihood narrow, so the posterior
      lies close to the likelihood, and a little to its left. It is a whole
      distribution, and not a single best value.

  - scene: {model: *coin, chains: 1, draws: 20000, at: 40, speed: 2000, trace: latest}
    then: {threshold: 0.5}
    say: >
      In practice a posterior comes as draws (left): values of p, each turning up
      as often as it is plausible. They pile up (right), and can be counted.
    predict: What percentage of the draws will be above one half?
    number:
      between: 90%:98%
      too-low: Only a thin tail lies to the left of one half.
      too-high: The left tail does reach below one half.
    try: Press space. To count them, press =, type 0.5, and enter.
    explain: >
      P(p > 0.5) = 0.95 is the share of the draws in the shaded part. That is the
      chance that the coin favours heads, given this prior and these tosses. No
      integral was needed: only a count.

  - scene: {model: *coin, chains: 1, draws: 20000, at: 500, speed: 5000, interval: 95%, hide-truth: true, trace: latest}
    say: >
      The shaded interval holds the middle 95% of the draws. There are 500 so far.
    predict: With 40 times the draws, how wide will it be?
    choices:
      - {say: far narrower, reply: "More draws are not more data. They add nothing about the coin."}
      - {say: about the same, right: true, reply: "Yes: they only trace the same posterior better."}
    try: Press space, and watch its ends.
    explain: >
      The 95% interval still runs from 0.47 to 0.83. Its width is our
      uncertainty about the coin. Only more tosses can narrow that.

  - scene:
      model: |
        param p
        p ~ beta(2, 2)
        140 ~ binomial(200, p)
      prior: true
      view: bayes
      interval: 95%
      chains: 1
      draws: 20000
      at: 20000
    then: {prior: false}
    say: >
      From 20 tosses the interval was 0.36 wide. Now we start again from the
      prior, and toss ten times as often: 140 heads in 200.
    predict: How wide will the 95% interval be?
    number:
      between: 0.09:0.16
      too-low: Ten times the data does not give a tenth of the width.
      too-high: So many tosses do narrow it a good deal.
    try: Press > to feed in the tosses.
    explain: >
      It runs from 0.63 to 0.76, a third of the width: that falls with the square
      root of the data. The prior hardly matters now, and the posterior lies on
      the likelihood.
