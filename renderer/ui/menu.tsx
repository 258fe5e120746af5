import type { LucideIcon } from 'lucide-react';
import { ContextMenu, DropdownMenu } from 'radix-ui';
import type { ReactNode } from 'react';
import type { ActionName } from '../../main/desktop/actions.ts';
import { Shortcut } from './keys.tsx';

export interface MenuItem {
  label: string;
  icon?: LucideIcon;
  shortcut?: ActionName;
  disabled?: boolean;
  startsGroup?: boolean;
  run: () => void;
}

function Items({ kind, items }: { kind: typeof ContextMenu | typeof DropdownMenu; items: MenuItem[] }) {
  const { Item, Separator } = kind;
  return items.flatMap(({ label, icon: Icon, shortcut, disabled, startsGroup, run }, index) => [
    startsGroup && <Separator key={`line ${index}`} />,
    // It runs once the menu has given the focus back, since it may move the focus itself.
    <Item key={index} className="menu-item" disabled={disabled} onSelect={() => setTimeout(run, 20)}>
      {Icon ? <Icon /> : <svg className="lucide" aria-hidden />}
      <span className="grow clipped">{label}</span>
      {shortcut && (
        <span aria-hidden>
          <Shortcut action={shortcut} />
        </span>
      )}
    </Item>,
  ]);
}

/** A menu that drops from the button that is its child. */
export function Menu({ items, children }: { items: MenuItem[]; children: ReactNode }) {
  return (
    <DropdownMenu.Root modal={false}>
      <DropdownMenu.Trigger asChild>{children}</DropdownMenu.Trigger>
      <DropdownMenu.Content className="menu" align="start" sideOffset={4} collisionPadding={8}>
        <Items kind={DropdownMenu} items={items} />
      </DropdownMenu.Content>
    </DropdownMenu.Root>
  );
}

/** The menu of a right click on its child. */
export function RightClickMenu({ items, children }: { items: MenuItem[]; children: ReactNode }) {
  return (
    <ContextMenu.Root modal={false}>
      <ContextMenu.Trigger asChild disabled={items.length === 0}>
        {children}
      </ContextMenu.Trigger>
      <ContextMenu.Content className="menu" collisionPadding={8}>
        <Items kind={ContextMenu} items={items} />
      </ContextMenu.Content>
    </ContextMenu.Root>
  );
}
