# yaml-language-server: $schema=./schema.json
title: The commonest objects of Day and Night
hypothesis: >-
  A soup of 16x16 leaves as many of each object as in Catagolue's census: 0.274 of xp16_37, 0.132 of
  xp4_272 and 0.0215 blocks.
rules: B3678/S34678
sizes: [16]
boundaries: [plane]
chances: [0.5]
generations: settled
census: true
trials: 200000
