title: The typical set
about: in many dimensions, draws avoid the peak
figures: draws, step size, accepted, mean
pages:
  - scene:
      model: |
        param x[2]
        x ~ normal(0, 1)
        distance = sqrt(sum(x^2))
        report distance
      sampler: metropolis
      step-size: 1.7
      warmup: 0
      start: 0
      chains: 1
      view: stage
      trace: latest
      speed: 1000
      draws: 10000
    then: {view: trace, var: distance}
    say: >
      Two independent standard normals. Their density is highest at the centre,
      where the chain starts. Think of each draw's distance from there.
    predict: Which distance will be the commonest?
    choices:
      - {say: "0", reply: "The density is highest there, but there is almost no room."}
      - {say: about 1, right: true, reply: "Yes: further out there is more room."}
      - {say: about 3, reply: "There is room out there, but hardly any density."}
    try: Press space, and see where the draws fall.
    explain: >
      Here are the distances, which peak near 1. Probability is density times room, and a ring
      has more room the larger it is. The two balance away from the centre.

  - scene:
      model: &hundred |
        param x[100]
        x ~ normal(0, 1)
        distance = sqrt(sum(x^2))
        report distance
      sampler: metropolis
      step-size: 0.1
      warmup: 0
      start: 0
      chains: 1
      var: distance
      trace: whole
      at: 60
      speed: 1000
      draws: 10000
    say: >
      A hundred standard normals. The chain started on the very peak, and has
      begun to leave it.
    predict: At what distance will it settle?
    number:
      between: 9:11
      too-low: A hundred squares, each of about one, add up.
      too-high: It is the square root of their sum.
    try: Press space.
    explain: >
      It soon leaves the peak, settles near 10, and never goes back. Nearly all
      of the probability is in this thin shell: the typical set. The most probable
      point is not at all like a typical draw.

  - scene: {model: *hundred, sampler: metropolis, step-size: 1, warmup: 0, start: 1, chains: 1, var: distance, trace: whole, at: 100, speed: 2500, draws: 5000}
    then: {step-size: 0.2}
    say: >
      This chain starts in the shell, with a step that would suit half a dozen
      variables. But nearly every way leads out. ↑ ↓ change the step, and r starts again.
    goal: {accepted: "0.2:0.5"}
    try: Press space, and see it stick.
    explain: >
      A step of 0.2 accepts 32%. To stay in the shell a random walk must take tiny
      steps, and so it needs very many to get round. The next lesson does better.
