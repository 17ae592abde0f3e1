<datafiles version="1">
  <datafile>/etc/passwd</datafile>
  <datafile>/gone/since.pca</datafile>
  <datafile>/bin/%73h</datafile>
</datafiles>
