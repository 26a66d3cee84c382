# yaml-language-server: $schema=./schema.json
title: How fast damage spreads under four elementary rules
hypothesis: >-
  One flipped cell spreads at the speeds that Wolfram gives in A New Kind of Science (page 949): 0.766
  cells a generation under rule 22, 0.553 under rule 54, 1 under rule 126, and 0.243 to the left under rule 30.
rules: [W22, W30, W54, W126]
sizes: [10000]
boundaries: [torus]
chances: [0.5]
generations: 0
trials: 200
measure: ./damage-speed.js
