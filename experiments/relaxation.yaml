# yaml-language-server: $schema=./schema.json
title: How long a torus takes to relax
hypothesis: >-
  The time constant of the density's late decay grows as the side to the power 1.66 and then levels,
  as Cornu and Hilhorst found (2018).
sizes: [16, 32, 64, 128, 256]
boundaries: [torus]
chances: [0.3]
generations: ["100:500:25", "600:2000:100", "2500:10000:500"]
trials: 10000
