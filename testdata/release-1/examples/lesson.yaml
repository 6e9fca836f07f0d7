# Run with: mixwell learn examples/lesson.yaml
title: Heavy tails
about: an average need not settle
pages:
  - scene:
      target: cauchy
      sampler: slice
      view: mixing
      at: 200
      draws: 20000
    say: >
      The Cauchy density looks much like a normal one, but its tails fall slowly.
    predict: >
      Will the running mean settle?
    try: >
      Press space. Then press R for other seeds.
    explain: >
      It never does: this density has no mean. Press tab to see the
      table, where the median is well behaved.
