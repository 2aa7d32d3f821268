function [tout, yout, coe] = orbit_prop(r0, v0, tspan, tol)
% RKF45 propagation with J2, after Curtis
global mu
mu = 398600; RE = 6378; J2 = 0.00108263;
a = [0 1/4 3/8 12/13 1 1/2];
b = [    0          0          0          0         0
        1/4         0          0          0         0
        3/32       9/32        0          0         0
     1932/2197 -7200/2197  7296/2197      0         0
      439/216      -8      3680/513   -845/4104     0
       -8/27        2     -3544/2565  1859/4104  -11/40];
c4 = [25/216  0  1408/2565    2197/4104   -1/5    0  ];
c5 = [16/135  0  6656/12825  28561/56430  -9/50  2/55];
if nargin < 4, tol = 1.e-8; end
t = tspan(1); tf = tspan(2); y = [r0 v0]';
tout = t; yout = y'; h = (tf - t)/100;
while t < tf
    hmin = 16*eps(t); ti = t; yi = y;
    for i = 1:6
        t_inner = ti + a(i)*h; y_inner = yi;
        for j = 1:i-1
            y_inner = y_inner + h*b(i,j)*f(:,j);
        end
        f(:,i) = feval(@rates, t_inner, y_inner);
    end
    te = h*f*(c4' - c5');
    te_max = max(abs(te)); te_allowed = tol*max(max(abs(y)),1.0);
    delta = (te_allowed/(te_max + eps))^(1/5);
    if te_max <= te_allowed
        h = min(h, tf-t); t = t + h; y = yi + h*f*c5';
        tout = [tout;t]; yout = [yout;y'];
    end
    h = min(0.9*delta*h, 4*h);
    if h < hmin
        fprintf(['\n\n Warning: Step size fell below its minimum\n'...
                 ' allowable value (%g) at time %g.\n\n'], hmin, t)
        return
    end
end
coe = coe_from_sv(y(1:3)', y(4:6)');
    function dydt = rates(~, f)
        r = norm(f(1:3)); z2 = 5*f(3)^2/r^2;
        p = 3/2*J2*mu*RE^2/r^5*f(1:3).*[z2-1; z2-1; z2-3];
        dydt = [f(4:6); -mu*f(1:3)/r^3 + p];
    end
end
function coe = coe_from_sv(R,V)
global mu
eps = 1.e-10; r = norm(R); v = norm(V); vr = dot(R,V)/r;
H = cross(R,V); h = norm(H); incl = acos(H(3)/h);
N = cross([0 0 1],H); n = norm(N);
if n ~= 0
    RA = acos(N(1)/n);
    if N(2) < 0, RA = 2*pi - RA; end
else
    RA = 0;
end
E = 1/mu*((v^2 - mu/r)*R - r*vr*V); e = norm(E);
coe = [h e RA incl h^2/mu/(1 - e^2)];
end
