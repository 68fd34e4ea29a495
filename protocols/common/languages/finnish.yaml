# Finnish. Each name is explained in ../vocabulary, where English defines it.

headings:
  criteria: [Hyväksymiskriteerit]
