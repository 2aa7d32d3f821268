m=false(15); m(3:15,6)=1; m(1:11,10)=1;
[p,c,i]=astar_grid(m,[14 2],[2 14]); disp(i.msg)
m(:,6)=1; [p,c,i]=astar_grid(m,[14 2],[2 14]); disp(i.msg)
fprintf('%d %g\n', numel(p), c);
