title: A regression's lines
about: each draw is a whole line
figures: mean, sd
pages:
  - scene:
      model: &line |
        param a, b
        x = [3, 7, 5, 4, 9, 4, 6, 4.5, 6, 5.5, 4.5, 0, 10, 3.5, 6.5, 5]
        y = [3.9, 5.2, 3.1, 2.8, 7.6, 4.9, 4.4, 3.3, 5.5, 5.8, 3.7, 1.2, 6.9, 2.9, 6.1, 4.8]
        a ~ normal(4, 2)
        b ~ normal(0, 1)
        y ~ normal(a + b * (x - 5), 1)
      prior: true
      view: lines
      chains: 1
      draws: 4000
      at: 4000
    then: {prior: false, rows: 1}
    say: >
      We fit a line: a height a and a slope b. One draw of the two is one line.
      These are drawn from the prior, so they go every way.
    predict: What will a single point do to them?
    choices:
      - {say: nothing, reply: "One point does tell us something: a line must pass near it."}
      - {say: pin them near it, right: true, reply: "Yes: they gather there, and fan out beyond."}
      - {say: fix the slope, reply: "A line through one point can still tilt either way."}
    try: Press > for the first row of data.
    explain: >
      Each line is weighed by how near it passes to the point (●). Those that
      miss it by much have become rare. They still disagree about the slope.

  - scene: {model: *line, rows: 1, view: lines, chains: 1, draws: 4000, at: 4000}
    then: {rows: ""}
    say: >
      Fifteen more rows are to come, spread from x = 0 to x = 10.
    predict: Where will the bundle of lines be tightest?
    choices:
      - {say: at the left, reply: "A small change of slope moves a line a long way at its ends."}
      - {say: in the middle, right: true, reply: "Yes: at the centre of the data."}
      - {say: the same all along, reply: "Doubt about the slope spreads them at both ends."}
    try: Press > again and again, and watch them close in.
    explain: >
      The lines pivot about the middle of the data, and fan out a little at both
      ends. The points scatter more widely: the lines show our doubt about the
      average y, and not where the next point will fall.

  - scene: {model: *line, prior: true, view: bayes, var: b, chains: 1, draws: 4000, at: 4000}
    then: {prior: false}
    say: >
      On the left is the slope b alone. The prior lets it rise or fall equally.
    predict: After all 16 rows, what will its posterior look like?
    choices:
      - {say: the prior, reply: "Sixteen points say far more about the slope than the prior did."}
      - {say: halfway between, reply: "The narrower curve gets nearly all the say."}
      - {say: the likelihood, right: true, reply: "Yes: this prior is weak, and the data have swamped it."}
    try: Press > for each row, or A for them all. The axis follows.
    explain: >
      The slopes of the lines on the right are the draws on the left: their mean is
      0.62, and their sd 0.11. Across so short a stretch the prior is almost level,
      so the posterior lies on the likelihood.
