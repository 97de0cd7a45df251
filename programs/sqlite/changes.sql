update orders set cents = cents * 9 / 10, day = date(day, '+3 days') where item % 3 = 0;
delete from orders where customer in (select id from customers where region < 9);
create index orders_by_item on orders(item, cents);
select count(*), sum(cents) from orders;
pragma integrity_check;
