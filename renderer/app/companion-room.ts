import { createRef, useEffect } from 'react';
import type { PanelImperativeHandle } from 'react-resizable-panels';
import { useRemembered } from './session.ts';

const ROOMY_PERCENT = 52;

export const companionPanel = createRef<PanelImperativeHandle>();

/** While `wanted`, the panel under the player takes room from it. It gives that back, unless the user has resized it since. */
export function useRoom(wanted: boolean): void {
  useEffect(() => {
    const before = wanted ? companionPanel.current?.getSize().asPercentage : undefined;
    if (before === undefined || before >= ROOMY_PERCENT) return;
    let resized = false;
    companionPanel.current!.resize(`${ROOMY_PERCENT}%`);
    const stopWatching = useRemembered.subscribe(({ layouts }, last) => {
      resized ||= layouts.viewing !== last.layouts.viewing;
    });
    return () => {
      stopWatching();
      if (!resized) companionPanel.current?.resize(`${before}%`);
    };
  }, [wanted]);
}
