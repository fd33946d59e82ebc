<?xml version="1.0" encoding="UTF-8"?>
<gresources>
  <gresource prefix="/">
    <file>data/catalogue.tsv</file>
    <file>data/distributions.tsv</file>
  </gresource>
</gresources>
