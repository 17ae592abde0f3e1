package Depot is
   type Weight is new Integer;
   function "+" (Left, Right : Weight) return Weight;

   procedure Load (Amount : Integer);
   procedure Load (Amount : Float);

   task type Worker_Type;
   task Foreman;

   protected Gate is
      entry Pass;
      procedure Open;
   private
      Is_Open : Boolean := False;
   end Gate;
end Depot;
