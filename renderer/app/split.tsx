import type { ReactNode } from 'react';
import { Group, Panel, type PanelProps, Separator } from 'react-resizable-panels';
import { useRemembered } from './session.ts';

interface SplitProps {
  /** What its sizes are remembered by. */
  name: string;
  orientation: 'horizontal' | 'vertical';
  parts: (Pick<PanelProps, 'defaultSize' | 'minSize' | 'maxSize' | 'groupResizeBehavior' | 'panelRef'> & {
    label: string;
    content: ReactNode;
  })[];
}

/** Panels side by side or one above another, with dividers that can be dragged or moved by key. */
export function Split({ name, orientation, parts }: SplitProps) {
  return (
    <Group
      orientation={orientation}
      defaultLayout={useRemembered.getState().layouts[name]}
      onLayoutChanged={(layout, { isUserInteraction }) => {
        if (isUserInteraction)
          useRemembered.setState(({ layouts }) => ({ layouts: { ...layouts, [name]: layout } }));
      }}
    >
      {parts.flatMap(({ label, content, ...sizes }, index) => [
        index > 0 && <Separator key={`before ${label}`} className="divider" aria-label={`Resize ${label}`} />,
        <Panel key={label} id={`${name}-${index}`} {...sizes}>
          {content}
        </Panel>,
      ])}
    </Group>
  );
}
