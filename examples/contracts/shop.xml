<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<!-- A shop in CLAN's format. Packing and billing are owed together, but exclude each other. -->
<contract>
  <clauses>
    <clause>[order]((O(pack&amp;bill)_((O(fine))))^(F(ship)))</clause>
    <clause>[1*]((P(ask)))</clause>
  </clauses>
  <concurrentActions>
    <action>pack#bill</action>
  </concurrentActions>
</contract>
