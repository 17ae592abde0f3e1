package body Depot is
   Sink : Integer := 0 with Volatile;

   function "+" (Left, Right : Weight) return Weight is
   begin
      return Weight (Integer (Left) + Integer (Right));
   end "+";

   procedure Load (Amount : Integer) is  -- @load-integer
      procedure Stack is
      begin
         Sink := Amount;
      end Stack;
   begin
      Stack;
   end Load;

   procedure Load (Amount : Float) is  -- @load-float
   begin
      Sink := Integer (Amount);
   end Load;

   task body Worker_Type is  -- @worker
      procedure Lift is
      begin
         Sink := 1;
      end Lift;
   begin
      Gate.Pass;
      Lift;
   end Worker_Type;

   task body Foreman is
   begin
      Gate.Open;
   end Foreman;

   protected body Gate is
      entry Pass when Is_Open is
      begin
         Sink := 2;
      end Pass;

      procedure Open is
      begin
         Is_Open := True;
      end Open;
   end Gate;
end Depot;
