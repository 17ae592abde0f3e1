<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="application/x-pca-datafile">
    <comment>PCA datafile</comment>
    <icon name="pca-analyzer"/>
    <glob pattern="*.pca"/>
  </mime-type>
</mime-info>
