with Depot;

procedure Shift is
   Worker : Depot.Worker_Type;
begin
   Depot.Load (1);
   Depot.Load (2.0);
end Shift;
